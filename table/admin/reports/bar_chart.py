"""Where the bars of a report's chart go. Its template draws them, stretched to fit the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

from table.admin.base import cells
from table.books.reports import Figures

WIDTH: Final = 560
NARROWEST: Final = 3
"""So that a small amount still shows which side of the axis it is on."""


@dataclass(frozen=True, slots=True)
class Bar:
    series: str
    x: int
    width: int
    figure: str


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    bars: list[Bar]


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    axis: int
    """Where the house breaks even."""
    groups: list[Group]
    width: int = WIDTH

    @classmethod
    def of(cls, title: str, rows: Sequence[tuple[str, Figures]]) -> Self:
        pairs = [{"result": sums.in_all, "expected": round(sums.expected)} for _, sums in rows]
        amounts = [0, *(amount for pair in pairs for amount in pair.values())]
        least, most, margin = min(amounts), max(amounts), NARROWEST + 1
        scale = (WIDTH - 2 * margin) / (most - least or 1)
        axis = margin + round(-least * scale)
        groups = [
            Group(name, [_bar(series, amount, axis, scale) for series, amount in pair.items()])
            for (name, _), pair in zip(rows, pairs, strict=True)
        ]
        return cls(title, axis, groups)


def _bar(series: str, amount: int, axis: int, scale: float) -> Bar:
    width = max(round(abs(amount) * scale), NARROWEST) if amount else 0
    return Bar(series, axis - width if amount < 0 else axis, width, cells.signed(amount))
