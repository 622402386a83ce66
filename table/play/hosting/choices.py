"""The settings that a guest may choose for a night, from the wire to a table's fields."""

from typing import Annotated, Final

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy, gettext_noop
from msgspec import UNSET, Meta, UnsetType

from table.models import Felt, Squeeze, Table
from table.play.hosting.asking import Request, Slug
from table.play.refusals import BadAmount, NotPossible
from table.rules.amounts import CHIP
from table.rules.bets import SIDE_BETS, Game

AMOUNTS: Final = ("minimum", "maximum", "stack")
LABELS: Final = {
    "minimum": gettext_lazy("Smallest bet"),
    "maximum": gettext_lazy("Largest bet"),
    "stack": gettext_lazy("Chips each"),
    "betting_seconds": gettext_lazy("Seconds to bet"),
    "pace": gettext_lazy("Pace"),
    "game": gettext_lazy("Game"),
    "squeeze": gettext_lazy("Squeeze"),
    "side_bets": gettext_lazy("Side bets"),
    "even_stakes": gettext_lazy("Even stakes"),
    "fresh_stacks": gettext_lazy("Fresh stacks"),
}


class Choices(Request, frozen=True, kw_only=True):
    heads: Annotated[int, Meta(ge=1, le=1_000_000)] | UnsetType = UNSET
    club: Slug | UnsetType | None = UNSET
    minimum: int | UnsetType = UNSET
    maximum: int | UnsetType = UNSET
    stack: int | UnsetType = UNSET
    betting_seconds: int | UnsetType = UNSET
    pace: float | UnsetType = UNSET
    game: Game | UnsetType = UNSET
    squeeze: Squeeze | UnsetType = UNSET
    side_bets: Annotated[list[str], Meta(max_length=len(SIDE_BETS))] | UnsetType = UNSET
    even_stakes: bool | UnsetType = UNSET
    fresh_stacks: bool | UnsetType = UNSET
    felt: Felt | UnsetType = UNSET

    def fields(self) -> dict[str, object]:
        """Those of a table's that were given, each within its own range."""
        given = {name: value for name in LABELS if (value := getattr(self, name)) is not UNSET}
        given |= {name: whole_chips(given[name]) for name in AMOUNTS if name in given}
        given |= {name: given[name].value for name in ("game", "squeeze") if name in given}
        for name, value in given.items():
            try:
                Table._meta.get_field(name).clean(value, None)  # type: ignore[union-attr]
            except ValidationError as refusal:
                raise NotPossible(why=f"{LABELS[name]}: {' '.join(refusal.messages)}") from None
        return given


def whole_chips(amount: int) -> int:
    if amount <= 0 or amount % CHIP:
        raise BadAmount(gettext_noop("Limits and stacks are whole numbers of chips, 1 or more."))
    return amount // CHIP


def of_table(row: Table) -> dict[str, object]:
    """As they would be sent."""
    return {name: getattr(row, name) for name in LABELS} | {
        name: getattr(row, name) * CHIP for name in AMOUNTS
    }
