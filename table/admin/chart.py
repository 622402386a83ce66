"""Where the bars of a report's chart go. Its template draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

from table.admin import cells
from table.books.reports import Figures

WIDTH: Final = 560
ROOM_FOR_A_FIGURE: Final = 95
HEADING, NAME, BAR, GAP = 26, 19, 16, 12


@dataclass(frozen=True, slots=True)
class Bar:
    series: str
    x: int
    y: int
    width: int
    figure: str
    figure_x: int
    anchor: str


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    y: int
    bars: list[Bar]


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    axis: int
    """Where the house breaks even."""
    height: int
    groups: list[Group]
    width: int = WIDTH

    @classmethod
    def of(cls, title: str, rows: Sequence[tuple[str, Figures]]) -> Self:
        pairs = [{"result": sums.in_all, "expected": round(sums.expected)} for _, sums in rows]
        amounts = [0, *(amount for pair in pairs for amount in pair.values())]
        scale = (WIDTH - 2 * ROOM_FOR_A_FIGURE) / (max(amounts) - min(amounts) or 1)
        axis = ROOM_FOR_A_FIGURE + round(-min(amounts) * scale)
        groups, y = [], HEADING
        for (name, _), pair in zip(rows, pairs, strict=True):
            bars = [
                _bar(series, amount, axis, y + NAME + BAR * place, scale)
                for place, (series, amount) in enumerate(pair.items())
            ]
            groups.append(Group(name, y, bars))
            y += NAME + BAR * len(bars) + GAP
        return cls(title, axis, y, groups)


def _bar(series: str, amount: int, axis: int, y: int, scale: float) -> Bar:
    # A small amount still shows which side of the axis it is on.
    width = max(round(abs(amount) * scale), 2) if amount else 0
    if amount < 0:
        return Bar(series, axis - width, y, width, cells.signed(amount), axis - width - 5, "end")
    return Bar(series, axis, y, width, cells.signed(amount), axis + width + 5, "start")
