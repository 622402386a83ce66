"""How each house guest bets. A style sees the shoe's past winners, and never a card."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, TypeAlias

from table.rules.hand import Side, Winner

Units: TypeAlias = dict[str, int]
"""Stakes, in multiples of the table's minimum."""

Style: TypeAlias = Callable[[Sequence[Winner], Random], Units]


def _streak(winners: Sequence[Winner]) -> tuple[Side, int]:
    """The side that won last, and how many times running."""
    decided = [Side(winner) for winner in reversed(winners) if winner is not Winner.TIE]
    last = decided[0] if decided else Side.BANKER
    return last, next((n for n, side in enumerate(decided) if side is not last), len(decided))


def steady(winners: Sequence[Winner], chance: Random) -> Units:
    """The same on Banker, every hand."""
    return {"banker": 2}


def dragon(winners: Sequence[Winner], chance: Random) -> Units:
    """Follows the streak, and presses as it grows."""
    side, length = _streak(winners)
    return {side.value: min(max(length, 1), 5)}


def chop(winners: Sequence[Winner], chance: Random) -> Units:
    """Bets that the last winner loses."""
    side, _ = _streak(winners)
    return {"player" if side is Side.BANKER else "banker": chance.randint(1, 3)}


def longshot(winners: Sequence[Winner], chance: Random) -> Units:
    """The minimum on either side, for the sake of a tie or a pair."""
    main = chance.choice(["player", "banker"])
    return {main: 1, chance.choice(["tie", "player_pair", "banker_pair"]): 1}


STYLES: Final[dict[str, Style]] = {
    style.__name__: style for style in (steady, dragon, chop, longshot)
}
