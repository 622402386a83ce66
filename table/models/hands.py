"""The record of play: shoes, settled hands and their wagers."""

import sys
from functools import cached_property
from typing import NamedTuple

from django.db import models

from table.models.history import History, HistoryIsReadOnly
from table.rules import hand as hand_rules
from table.rules import shoe as shoe_rules


class Shoe(History):
    """Committed to when it opens. Its order is added once, at the cut, and so is its end."""

    class Ending(models.TextChoices):
        LAST_HAND = "last_hand"
        HOST = "host"
        CLOSED = "closed"

    table = models.ForeignKey("Table", models.PROTECT, related_name="shoes", db_index=False)
    number = models.PositiveIntegerField()
    commitment = models.CharField(max_length=64)
    secret_seed = models.CharField(max_length=64, editable=False, help_text="Until it has ended.")
    rehearsal = models.BooleanField(default=False)
    opened_at = models.DateTimeField()

    contributions = models.JSONField(default=list)
    cut = models.PositiveSmallIntegerField(null=True)
    cut_by = models.PositiveSmallIntegerField(null=True, help_text="A seat, if a guest placed it.")
    secret_order = models.TextField(editable=False, help_text="Every card, with spaces between.")

    ending = models.CharField(max_length=10, choices=Ending, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_shoe_number")]

    def __str__(self) -> str:
        return f"shoe {self.number}"

    @property
    def sealed(self) -> bool:
        """Whether its order is fixed."""
        return bool(self.secret_order)

    @property
    def order(self) -> shoe_rules.Shoe:
        return self._sealed_order if self.sealed else shoe_rules.Shoe(())

    @cached_property
    def _sealed_order(self) -> shoe_rules.Shoe:
        return shoe_rules.Shoe(tuple(map(sys.intern, self.secret_order.split())), self.rehearsal)

    def seal(
        self, order: shoe_rules.Shoe, contributions: list[str], cut: int, cut_by: int | None
    ) -> None:
        self._fill_in(
            secret_order=" ".join(order.cards), contributions=contributions, cut=cut, cut_by=cut_by
        )

    def end(self, ending: Ending) -> None:
        self._fill_in(ending=ending)

    def _fill_in(self, **fields: object) -> None:
        """The one change that history allows: the first of these fields must still be blank."""
        blank = Shoe._base_manager.filter(pk=self.pk, **{next(iter(fields)): ""})
        if not blank.update(**fields):
            raise HistoryIsReadOnly
        vars(self).update(fields)


class Played(NamedTuple):
    """All that the roads need of a settled hand, in a fraction of a row's memory."""

    number: int
    cards: hand_rules.Hand

    @classmethod
    def read(cls, number: int, player: str, banker: str) -> "Played":
        sides = (tuple(map(sys.intern, side.split())) for side in (player, banker))
        return cls(number, hand_rules.Hand(*sides))


class Hand(History):
    """Written with its wagers and ledger entries, at settlement and not before."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="hands")
    position = models.PositiveSmallIntegerField(help_text="Cards out of the shoe before this hand.")
    player = models.CharField(max_length=8)
    banker = models.CharField(max_length=8)
    winner = models.CharField(
        max_length=6, choices=[(winner.value, winner.title()) for winner in hand_rules.Winner]
    )
    terms = models.JSONField()
    settled_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_hand_number")]

    def __str__(self) -> str:
        return f"hand {self.number}"

    @cached_property
    def cards(self) -> hand_rules.Hand:
        return hand_rules.Hand(tuple(self.player.split()), tuple(self.banker.split()))


class VoidHand(History):
    """A hand that the host called off. It keeps its number, and its cards are spent."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="void_hands", db_index=False)
    number = models.PositiveIntegerField()
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="void_hands")
    position = models.PositiveSmallIntegerField(help_text="Cards out of the shoe before this hand.")
    spent = models.PositiveSmallIntegerField(help_text="Its cards that had left the shoe.")
    shown = models.JSONField(help_text="Those that guests had seen, for each side.")
    stakes = models.JSONField(help_text="What went back: the seat, guest and bets of each.")
    action = models.OneToOneField("Action", models.PROTECT, related_name="void_hand")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_void_number")]

    def __str__(self) -> str:
        return f"hand {self.number} (void)"


class Wager(History):
    """One guest's stake on one bet, as it stood at the close, and what it returned."""

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="wagers", db_index=False)
    stack = models.ForeignKey("Stack", models.PROTECT, related_name="wagers")
    seat = models.PositiveSmallIntegerField()
    bet = models.CharField(max_length=20)
    stake = models.PositiveBigIntegerField()
    returned = models.PositiveBigIntegerField(help_text="With the stake, after commission.")
    commission = models.PositiveBigIntegerField()
    held_before = models.PositiveBigIntegerField(
        help_text="The guest's chips before it was paid, with all bets and less any owed."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "stack", "bet"], name="a_wager_settles_once")
        ]

    def __str__(self) -> str:
        return f"seat {self.seat} on {self.bet}"

    @property
    def outcome(self) -> dict[str, str | int]:
        """As its own guest is told it."""
        return {
            "bet": self.bet,
            "stake": self.stake,
            "returned": self.returned,
            "commission": self.commission,
        }
