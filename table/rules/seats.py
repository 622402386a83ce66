"""The ten seats, and the way round them."""

from collections.abc import Container
from typing import Final, Literal

LOW_SIDE: Final = (1, 2, 3, 5, 6)
HIGH_SIDE: Final = (7, 8, 9, 10, 11)
SEATS: Final = LOW_SIDE + HIGH_SIDE


def base_dealer(seat: int) -> Literal["low", "high"]:
    """Which Base Dealer collects from this seat and pays it."""
    return "low" if seat in LOW_SIDE else "high"


def next_seat(after: int, among: Container[int]) -> int | None:
    """The first other seat of `among`, counter-clockwise from `after`."""
    here = SEATS.index(after)
    return next((seat for seat in SEATS[here + 1 :] + SEATS[:here] if seat in among), None)
