"""Guests' lines through a night, as the points of SVG polylines in a box of 100 by 100."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Chart(NamedTuple):
    lines: list[tuple[Any, str]]
    """Whose each is, and its points."""
    zero: str
    """The height of no result."""
    highest: int
    lowest: int


def together(lines: Sequence[tuple[Any, list[int] | None]]) -> Chart | None:
    """On one scale. None if nothing was won or lost."""
    drawn = [(whose, nets) for whose, nets in lines if nets]
    every = [0, *(net for _, nets in drawn for net in nets)]
    highest, lowest = max(every), min(every)
    if highest == lowest:
        return None

    def height(net: int) -> str:
        return f"{100 * (highest - net) / (highest - lowest):.1f}"

    def points(nets: list[int]) -> str:
        return " ".join(
            f"{100 * at / (len(nets) - 1):.0f},{height(n)}" for at, n in enumerate(nets)
        )

    return Chart([(whose, points(nets)) for whose, nets in drawn], height(0), highest, lowest)


def spark(nets: list[int] | None) -> Chart | None:
    return together([(None, nets)])
