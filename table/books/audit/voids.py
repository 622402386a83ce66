"""Holds a void hand against the hand that its shoe would have dealt."""

from collections.abc import Iterator
from typing import Final

import msgspec

from table.books.audit import wagers
from table.models import Hand, Stack, VoidHand
from table.rules import hand as hand_rules
from table.rules.hand import Side
from table.rules.seats import SEATS

FIRST_CARDS: Final = 4


class _Stake(msgspec.Struct):
    seat: int
    guest: int
    bets: dict[str, int]


def came_before_the_cut(hand: Hand | VoidHand) -> bool:
    """Bets open on a shoe that is not yet cut, so such a hand has no place in its order."""
    nothing_shown: dict[str, list[str]] = {side.value: [] for side in Side}
    return (
        isinstance(hand, VoidHand)
        and hand.position == hand.spent == 0
        and hand.shown == nothing_shown
    )


def is_part_of(void: VoidHand, whole: hand_rules.Hand) -> bool:
    """Whether dealing `whole` passes through the cards that were spent, and those shown."""
    if void.spent not in (0, *range(FIRST_CARDS, whole.size + 1)):
        return False
    # A third card leaves the shoe only once all before it are face up.
    fewest = void.spent - 1 if void.spent > FIRST_CARDS else 0
    return any(void.shown == _face_up(whole, turned) for turned in range(fewest, void.spent + 1))


def stake_faults(void: VoidHand) -> Iterator[str]:
    try:
        stakes = msgspec.convert(void.stakes, list[_Stake])
    except msgspec.ValidationError:
        yield f"{void}: its stakes cannot be read"
        return
    for stake in stakes:
        known = Stack.objects.filter(table=void.table_id, guest=stake.guest).exists()
        if stake.seat not in SEATS or not known:
            yield f"{void}, seat {stake.seat}: guest #{stake.guest} cannot have bet there"
        for fault in wagers.stake_faults(stake.bets, None):
            yield f"{void}, seat {stake.seat}: {fault}"


def _face_up(hand: hand_rules.Hand, turned: int) -> dict[str, list[str]]:
    places = hand.turning_order[:turned]
    return {side: [hand.cards(side)[i] for of, i in places if of is side] for side in Side}
