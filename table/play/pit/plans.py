"""A tournament that fits a length of time: a starting point, which a host may change."""

from typing import Final, NamedTuple

from table.models import Squeeze, Table
from table.models.tables import MOST_CHIPS
from table.rules.seats import SEATS

LENGTHS: Final = (15, 30, 60)
USUAL_LENGTH: Final = 30
# From the close of bets to their opening, at pace 1. People are slower at a card than the crew.
DEALING_SECONDS: Final = 16
SQUEEZING_SECONDS: Final = 8
# Somebody at a table usually takes most of the countdown, but not a long one.
BETTING_USED: Final = 0.8
LONGEST_BETTING_SECONDS: Final = 50
# Moving the finalists, and the podium.
CEREMONY_SECONDS: Final = 120
HANDS: Final = range(4, 201)
SHARE_OF_THE_FINAL: Final = 0.4
FEWEST_FOR_A_FINAL: Final = 4


class Plan(NamedTuple):
    minutes: int
    hands: int
    stack: int
    """In chips."""
    final_seats: int
    """0 for no final."""
    final_hands: int
    secret_hands: int


def plans(table: Table, heads: int) -> list[Plan]:
    """For so many guests, at tables like this one."""
    return [_plan(minutes, table, heads) for minutes in LENGTHS]


def _plan(minutes: int, table: Table, heads: int) -> Plan:
    crew = DEALING_SECONDS + (0 if table.squeeze == Squeeze.OFF else SQUEEZING_SECONDS)
    a_hand = min(table.betting_seconds * BETTING_USED, LONGEST_BETTING_SECONDS) + crew * table.pace
    hands = min(max(round((minutes * 60 - CEREMONY_SECONDS) / a_hand), HANDS[0]), HANDS[-1])
    final_hands = round(hands * SHARE_OF_THE_FINAL)
    seats = min(heads // 2, max(heads // 5, 6), len(SEATS)) if heads >= FEWEST_FOR_A_FINAL else 0
    first = hands - final_hands if seats else hands
    # Two largest bets, so that one hand can turn it, and never so little that the minimum eats it.
    stack = min(max(2 * table.maximum, 100 * table.minimum), MOST_CHIPS)
    return Plan(minutes, first, stack, seats, final_hands, 1 if final_hands < 12 else 2)
