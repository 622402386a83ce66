"""Guests, and their chips and seat at each table."""

from typing import TYPE_CHECKING, Any, Final

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from table.rules.seats import SEATS

LAST_PORTRAIT: Final = 2**31 - 1
NEWCOMER_HANDS: Final = 5

# Each is for rows that have a `guest`.
A_PERSON: Final = Q(guest__style="", guest__same_as=None)
"""Neither a house guest, nor the stand-in that someone was while they waited for a lost seat."""
IN_GOOD_STANDING: Final = A_PERSON & Q(guest__banned=False, guest__erased=False)


class Guest(models.Model):
    name = models.CharField(max_length=120)
    key = models.CharField(
        max_length=64, unique=True, editable=False, help_text="The SHA-256 of their cookie."
    )
    style = models.CharField(
        max_length=20, blank=True, editable=False, help_text="Set only for a house guest."
    )
    portrait = models.PositiveIntegerField(
        null=True, editable=False, help_text="For the browser to draw. Null leaves it to their tag."
    )
    muted = models.BooleanField(default=False, editable=False)
    banned = models.BooleanField(default=False, editable=False)
    erased = models.BooleanField(default=False, editable=False)
    same_as = models.ForeignKey(
        "self",
        models.PROTECT,
        related_name="stand_ins",
        null=True,
        editable=False,
        help_text="The earlier guest whose seat this one asked for, and was given.",
    )
    arrived_at = models.DateTimeField(default=timezone.now, editable=False)
    seen_at = models.DateTimeField(
        default=timezone.now,
        null=True,
        db_index=True,
        editable=False,
        help_text="To within a day. Null once they are known to be in the books, and so kept.",
    )

    browser_key: str = ""
    """That of the browser by whose cookie they were found, unless it was their first."""

    def __str__(self) -> str:
        return f"{self.name} #{self.pk}"

    @property
    def is_house(self) -> bool:
        return bool(self.style)


class Holding:
    """What follows from a stack's fields, whether it is a row or in play."""

    __slots__ = ()
    if TYPE_CHECKING:
        chips: Any
        bets: Any
        owed: Any
        sitting_out: Any
        leaving: Any
        away_since: Any
        expected: Any

    @property
    def staked(self) -> int:
        return sum(self.bets.values())

    @property
    def spare(self) -> int:
        """The chips that are neither on the layout nor owed."""
        return int(self.chips - self.owed)

    @property
    def funds(self) -> int:
        """All that they could stake, with what is already on the layout."""
        return self.spare + self.staked

    @property
    def away(self) -> bool:
        return self.away_since is not None

    @property
    def awaited(self) -> bool:
        """Whether the table waits for them: they are attending, or were a moment ago."""
        return (self.expected or not self.away) and not (self.sitting_out or self.leaving)

    def take_back_bets(self) -> None:
        self.chips, self.bets = self.chips + self.staked, {}


class Stack(Holding, models.Model):
    """A guest's chips at one table. It outlives the seat.

    A bet reserves chips and settlement posts them, so the ledger's balance for a stack is always
    `chips` plus the sum of `bets`.
    """

    table = models.ForeignKey("Table", models.PROTECT, related_name="stacks", db_index=False)
    guest = models.ForeignKey(Guest, models.PROTECT, related_name="stacks")
    chips = models.PositiveBigIntegerField(default=0)
    bets = models.JSONField(default=dict)
    owed = models.PositiveBigIntegerField(default=0, help_text="Of `chips`, in the commission box.")
    net = models.BigIntegerField(
        default=0, help_text="Won less lost and forfeited, after commission."
    )
    seat = models.PositiveSmallIntegerField(null=True)
    squeezes = models.BooleanField(default=True)
    # The database's default is for stacks that are older than the field.
    newcomer_hands = models.PositiveSmallIntegerField(
        default=NEWCOMER_HANDS,
        db_default=0,
        help_text="Counts down as they play. Whoever has most left gets a spare side's cards.",
    )

    ready = models.BooleanField(default=False)
    acted = models.BooleanField(default=False, help_text="Bet or said Ready in this hand.")
    passed = models.BooleanField(default=False, help_text="Passed the shoe in this hand.")
    bet_version = models.PositiveBigIntegerField(
        default=0, help_text="When the main bet reached its size: the earlier of equals squeezes."
    )
    idle_hands = models.PositiveSmallIntegerField(default=0)
    sitting_out = models.BooleanField(default=False)
    leaving = models.BooleanField(default=False, help_text="Stands up once the bets are settled.")
    away_since = models.DateTimeField(null=True)
    expected = models.BooleanField(default=False, help_text="Away, but perhaps only reloading.")
    idle_since = models.DateTimeField(default=timezone.now, help_text="When they last acted.")
    stands_at = models.DateTimeField(null=True, help_text="When an idler makes way for the queue.")

    played_ms = models.PositiveBigIntegerField(default=0, help_text="Up to `playing_since`.")
    playing_since = models.DateTimeField(null=True)

    guest_edits = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Counts changes to its guest, for the standings."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["table", "guest_edits"], condition=Q(guest_edits__gt=0), name="guest_edited"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "guest"], name="one_stack_a_guest"),
            models.UniqueConstraint(fields=["table", "seat"], name="one_guest_a_seat"),
            models.CheckConstraint(condition=Q(owed__lte=F("chips")), name="owed_chips_are_there"),
            models.CheckConstraint(
                condition=Q(seat__in=SEATS) | Q(seat__isnull=True), name="a_seat_that_exists"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.guest} at {self.table}"

    @property
    def is_house(self) -> bool:
        return self.guest.is_house
