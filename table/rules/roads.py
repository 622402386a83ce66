"""The five roads of a shoe."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Final

from table.rules.hand import Hand, Side, Winner

ROWS: Final = 6
EVERY_MARK: Final = slice(None)

# Each derived road, and how many streaks back it looks.
DERIVED_ROADS: Final = {"big_eye": 1, "small": 2, "cockroach": 3}


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"


@dataclass(frozen=True, slots=True)
class BigMark:
    col: int
    row: int
    side: Side
    ties: int
    pairs: tuple[Side, ...]


@dataclass(frozen=True, slots=True)
class DerivedMark:
    col: int
    row: int
    colour: Colour


def bead_cell(index: int) -> tuple[int, int]:
    """The column and row of the shoe's hand `index`, from 0."""
    return divmod(index, ROWS)


def big_road(hands: Sequence[Hand]) -> list[BigMark]:
    cells = iter(_lay_out(_sides(hands)))
    marks: list[BigMark] = []
    opening_ties = 0
    for hand in hands:
        if hand.won_by:
            ties = 0 if marks else opening_ties
            marks.append(BigMark(*next(cells), hand.won_by, ties, hand.pairs))
        elif marks:
            marks[-1] = replace(marks[-1], ties=marks[-1].ties + 1)
        else:
            opening_ties += 1
    return marks


def derived_roads(hands: Sequence[Hand], shown: slice = EVERY_MARK) -> dict[str, list[DerivedMark]]:
    lengths = _streak_lengths(_sides(hands))
    places = [(streak, depth) for streak, length in enumerate(lengths) for depth in range(length)]
    roads = {}
    for name, back in DERIVED_ROADS.items():
        colours = [c for streak, depth in places if (c := _colour(lengths, streak, depth, back))]
        marks = zip(_lay_out(colours)[shown], colours[shown], strict=True)
        roads[name] = [DerivedMark(*at, colour) for at, colour in marks]
    return roads


def ask(hands: Sequence[Hand], side: Side) -> dict[str, Colour | None]:
    """The mark that a win for `side` would add to each derived road."""
    lengths = _streak_lengths([*_sides(hands), side])
    streak, depth = len(lengths) - 1, lengths[-1] - 1
    return {name: _colour(lengths, streak, depth, back) for name, back in DERIVED_ROADS.items()}


def counts(hands: Sequence[Hand]) -> dict[str, int]:
    winners = Counter(hand.winner for hand in hands)
    pairs = Counter(side for hand in hands for side in hand.pairs)
    return {
        **{winner.value: winners[winner] for winner in Winner},
        **{f"{side}_pair": pairs[side] for side in Side},
        "natural": sum(hand.has_natural for hand in hands),
    }


def _sides(hands: Iterable[Hand]) -> list[Side]:
    return [hand.won_by for hand in hands if hand.won_by]


def _streak_lengths(marks: Iterable[str]) -> list[int]:
    return [len(list(streak)) for _, streak in groupby(marks)]


def _colour(lengths: Sequence[int], streak: int, depth: int, back: int) -> Colour | None:
    if depth == 0 and streak > back:
        return Colour.RED if lengths[streak - 1] == lengths[streak - 1 - back] else Colour.BLUE
    if depth > 0 and streak >= back:
        return Colour.BLUE if lengths[streak - back] == depth else Colour.RED
    return None


def _lay_out(marks: Iterable[str]) -> list[tuple[int, int]]:
    """A cell for each mark: a streak runs down, and right where it cannot (a dragon tail)."""
    taken: dict[tuple[int, int], None] = {}
    start = 0
    for length in _streak_lengths(marks):
        while (start, 0) in taken:
            start += 1
        col, row = start, 0
        for _ in range(length):
            taken[col, row] = None
            if row + 1 < ROWS and (col, row + 1) not in taken:
                row += 1
            else:
                col += 1
    return list(taken)
