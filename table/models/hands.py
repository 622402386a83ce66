"""The record of play: shoes, settled hands and their wagers."""

from functools import cached_property

from django.db import models

from table.models.history import History
from table.rules import hand as hand_rules
from table.rules import shoe as shoe_rules


class Shoe(History):
    table = models.ForeignKey("Table", models.PROTECT, related_name="shoes", db_index=False)
    number = models.PositiveIntegerField()
    secret_order = models.TextField(editable=False, help_text="Every card, with spaces between.")
    rehearsal = models.BooleanField(default=False)
    opened_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_shoe_number")]

    def __str__(self) -> str:
        return f"shoe {self.number}"

    @cached_property
    def order(self) -> shoe_rules.Shoe:
        return shoe_rules.Shoe(tuple(self.secret_order.split()), self.rehearsal)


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
    settled_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_hand_number")]

    def __str__(self) -> str:
        return f"hand {self.number}"

    @cached_property
    def cards(self) -> hand_rules.Hand:
        return hand_rules.Hand(tuple(self.player.split()), tuple(self.banker.split()))


class Wager(History):
    """One guest's stake on one bet, as it stood at the close, and what it returned."""

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="wagers", db_index=False)
    stack = models.ForeignKey("Stack", models.PROTECT, related_name="wagers")
    seat = models.PositiveSmallIntegerField()
    bet = models.CharField(max_length=20)
    stake = models.PositiveBigIntegerField()
    returned = models.PositiveBigIntegerField(help_text="With the stake, after commission.")
    commission = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "stack", "bet"], name="a_wager_settles_once")
        ]

    def __str__(self) -> str:
        return f"seat {self.seat} on {self.bet}"
