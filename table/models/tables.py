"""A table, as its host sets it up."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Final

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from table.models.codes import table_code
from table.rules import prices
from table.rules.amounts import CHIP
from table.rules.bets import SIDE_BETS, Bet, Game
from table.rules.prices import Price

# Keeps every amount, in hundredths, far inside the integers that JavaScript counts exactly.
MOST_CHIPS: Final = 1_000_000_000
SLOWEST_PACE: Final = 100
_WHOLE_CHIPS: Final = [MinValueValidator(1), MaxValueValidator(MOST_CHIPS)]


class Squeeze(models.TextChoices):
    HOLDER = "holder", "Banker's cards go to the shoe's holder"
    LARGEST = "largest", "Banker's cards go to the largest Banker bettor, as in Macau"
    OFF = "off", "No squeeze: the Stickperson turns every card"


class Terms(msgspec.Struct, frozen=True, dict=True):
    """The settings that one hand is played under, whatever the host changes meanwhile."""

    minimum: int
    maximum: int
    betting_seconds: int
    pace: float
    squeeze: Squeeze
    game: Game = Game.STANDARD
    side_bets: tuple[str, ...] = ()
    commission_boxes: bool = False
    tournament: int | None = None
    prices: Mapping[str, Price] = {}

    def __post_init__(self) -> None:
        if not self.prices:
            msgspec.structs.force_setattr(self, "prices", prices.first(self.game, self.side_bets))

    def __hash__(self) -> int:
        return hash(self.contest)

    @cached_property
    def bets(self) -> dict[str, Bet]:
        return prices.offered_at(self.prices, self.game, self.side_bets)

    @property
    def contest(self) -> tuple[object, ...]:
        """What must be alike at every table of a tournament."""
        return self.minimum, self.maximum, self.game, self.side_bets


def validate_pace(pace: float) -> None:
    if not (math.isfinite(pace) and 0 <= pace <= SLOWEST_PACE):
        raise ValidationError(
            gettext("The pace must be a number from %(least)s to %(most)s.")
            % {"least": 0, "most": SLOWEST_PACE}
        )


def validate_side_bets(keys: object) -> None:
    if not isinstance(keys, list):
        raise ValidationError("Side bets must be a list.")
    if unknown := [key for key in keys if not (isinstance(key, str) and key in SIDE_BETS)]:
        raise ValidationError(
            f"{unknown[0]!r} is not a side bet. Choose from {', '.join(SIDE_BETS)}."
        )


GAMES: Final = {
    Game.STANDARD.value: "Standard: Banker pays 5% commission",
    Game.NO_COMMISSION.value: "No commission: a Banker win with 6 pays half",
    Game.EZ.value: "EZ: a Banker win with a three-card 7 pushes",
}


class Table(models.Model):
    """One lock on this row orders everything that happens at the table."""

    slug = models.SlugField(unique=True, help_text="The end of the table's address.")
    name = models.CharField(max_length=40, blank=True, help_text="Left empty, it follows the slug.")
    minimum = models.PositiveIntegerField(
        default=5, validators=_WHOLE_CHIPS, help_text="The smallest Player or Banker bet, in chips."
    )
    maximum = models.PositiveIntegerField(
        default=500,
        validators=_WHOLE_CHIPS,
        help_text="The largest Player or Banker bet. Other bets run from 1 to a fifth of this.",
    )
    stack = models.PositiveIntegerField(
        default=1000, validators=_WHOLE_CHIPS, help_text="The chips a guest gets on first sitting."
    )
    betting_seconds = models.PositiveIntegerField(
        default=20,
        validators=[MinValueValidator(1), MaxValueValidator(365 * 24 * 3600)],
        help_text="The countdown, which starts at a hand's first bet or Ready.",
    )
    pace = models.FloatField(
        default=1,
        validators=[validate_pace],
        help_text="Scales every pause once bets close: 0.5 is twice as fast, 0 waits for nothing.",
    )
    squeeze = models.CharField(max_length=10, choices=Squeeze, default=Squeeze.HOLDER)
    game = models.CharField(max_length=20, choices=GAMES, default=Game.STANDARD.value)
    side_bets = models.JSONField(
        default=list,
        blank=True,
        validators=[validate_side_bets],
        help_text="Bets offered beside the classic five.",
    )
    commission_boxes = models.BooleanField(
        default=False,
        help_text="Pay Banker in full, and collect the 5% at the end of the shoe or on leaving.",
    )
    even_stakes = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Banker is bet in twos, so that the no-commission game pays only whole chips.",
    )
    fresh_stacks = models.BooleanField(
        default=True, help_text="Whether a guest who is under the minimum may take a new stack."
    )
    listed = models.BooleanField(
        default=True, help_text="Shown in the lobby. Otherwise it is found by its link or code."
    )
    locked = models.BooleanField(
        default=False, help_text="Only guests who have already played here may sit."
    )
    company_allowed = models.BooleanField(
        default=True, help_text="Whether a guest may ask for house guests to join them."
    )
    closed = models.BooleanField(
        default=False, help_text="A hand that has bets on it is finished first. Stacks are kept."
    )
    rehearsal = models.BooleanField(default=False, editable=False)
    guest_opened = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="Counts against the house's limit.",
    )
    code = models.CharField(max_length=8, unique=True, default=table_code, editable=False)
    night = models.ForeignKey(
        "Night", models.PROTECT, related_name="tables", null=True, blank=True, editable=False
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or self.slug.replace("-", " ").replace("_", " ").title()

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])

    def clean(self) -> None:
        if not all(isinstance(chips, int) for chips in (self.minimum, self.maximum, self.stack)):
            return  # The field's own check has already said what is wrong.
        chips = {"minimum": self.minimum, "maximum": self.maximum, "stack": self.stack}
        if self.maximum < self.minimum:
            below = gettext("The maximum (%(maximum)s) is below the minimum (%(minimum)s).")
            raise ValidationError(below % chips)
        if self.commission_boxes and self.game != Game.STANDARD:
            raise ValidationError(
                gettext("Only the standard game has a commission to mark in boxes.")
            )
        if self.even_stakes and (self.minimum % 2 or self.maximum % 2):
            raise ValidationError(gettext("Even stakes need an even minimum and maximum."))
        if self.night and self.night.stack < self.minimum:
            short = gettext("The night's stack of %(stack)s cannot cover a minimum of %(minimum)s.")
            raise ValidationError(short % (chips | {"stack": self.night.stack}))
        if self.stack < self.minimum:
            short = gettext("A stack of %(stack)s cannot cover the minimum bet of %(minimum)s.")
            raise ValidationError(short % chips)

    @property
    def is_private(self) -> bool:
        """It belongs to a guest's night."""
        return self.guest_opened and self.night_id is not None

    @property
    def terms(self) -> Terms:
        """The terms of the next hand, with amounts in hundredths."""
        game = Game(self.game)
        side_bets = tuple(key for key in SIDE_BETS if key in self.side_bets)
        return Terms(
            minimum=self.minimum * CHIP,
            maximum=self.maximum * CHIP,
            betting_seconds=self.betting_seconds,
            pace=float(self.pace),
            squeeze=Squeeze(self.squeeze),
            game=game,
            side_bets=side_bets,
            commission_boxes=self.commission_boxes,
            prices=prices.current(game, side_bets),
        )
