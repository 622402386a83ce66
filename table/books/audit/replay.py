"""Deals every shoe of a table again, and holds the recorded hands against it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter

from table.books.audit import shoes, voids, wagers
from table.books.audit.records import OfTables
from table.models import Hand, Phase, Round, Shoe, Table, VoidHand
from table.models.rounds import HAND_OPEN
from table.rules.amounts import so_many
from table.rules.hand import OutOfCards


def faults(table: Table, round_: Round, read: OfTables | None = None) -> Iterator[str]:
    read = read or OfTables([table])
    last_shoe = last_hand = 0
    newest = None
    for shoe in read.shoes.of(table.pk):
        settled = list(read.hands.of(shoe.pk))
        hands: list[Hand | VoidHand] = [*settled, *read.voids.of(shoe.pk)]
        hands.sort(key=attrgetter("number"))
        yield from _gap("shoe", last_shoe, shoe.number)
        for hand in hands:
            yield from _gap("hand", last_hand, hand.number)
            if hand.table_id != table.pk:
                yield f"{hand}: it is booked to another table"
            if isinstance(hand, VoidHand):
                yield from voids.stake_faults(hand)
            last_hand = hand.number
        yield from shoes.faults(table, shoe, round_)
        if not shoe.sealed:
            yield from _uncut_faults(shoe, hands, round_)
        elif shoes.is_readable(shoe):
            yield from _dealing_faults(shoe, hands, round_)
        yield from _result_faults(shoe, settled, read)
        read.checked(len(settled) + read.wagers.count(shoe.pk))
        last_shoe, newest = shoe.number, shoe.pk
    if round_.shoe_id != newest:
        yield "the round: it is not dealing from the table's newest shoe"
    over = round_.hand - (round_.phase in HAND_OPEN)
    if over != last_hand:
        yield f"the round: it counts {over} finished hands, but the record ends at {last_hand}"


def _gap(kind: str, last: int, number: int) -> Iterator[str]:
    if number != last + 1:
        yield f"{kind} {number}: it stands where {kind} {last + 1} should"


def _uncut_faults(shoe: Shoe, hands: Sequence[Hand | VoidHand], round_: Round) -> Iterator[str]:
    in_use = shoe.pk == round_.shoe_id and (round_.position or round_.drawn)
    if in_use or not all(map(voids.came_before_the_cut, hands)):
        yield f"{shoe}: cards were dealt from it, but it has no order"


def _dealing_faults(shoe: Shoe, hands: Sequence[Hand | VoidHand], round_: Round) -> Iterator[str]:
    order = shoe.order
    position, finished = order.first_position, False
    for hand in hands:
        if position == order.first_position and voids.came_before_the_cut(hand):
            continue
        if finished:
            yield f"{hand}: it was dealt after the last hand of {shoe}"
        if hand.position != position:
            skipped = so_many(hand.position, "card")
            yield f"{hand}: it starts after {skipped} of {shoe}, not {position}"
        try:
            dealt = order.hand_at(hand.position)
        except OutOfCards:
            dealt = None
        if isinstance(hand, VoidHand):
            spent, agrees = hand.spent, dealt is not None and voids.is_part_of(hand, dealt)
        else:
            spent, agrees = hand.cards.size, dealt == hand.cards
        if not agrees:
            yield f"{hand}: its cards are not those that {shoe} deals there"
        position, finished = hand.position + spent, spent > 0 and order.is_last_hand(hand.position)

    finished = finished or not order.can_deal(position)
    if shoe.ending == Shoe.Ending.LAST_HAND and not finished:
        yield f"{shoe}: it was replaced before its last hand"
    if shoe.pk != round_.shoe_id:
        return
    if round_.position not in _places(round_, hands, position, order.first_position):
        yield f"the round: its place in {shoe} is not where the recorded hands end"
    elif finished and round_.phase not in (Phase.PAYING, Phase.CLOSED):
        yield f"the round: it is still on {shoe}, after that shoe's last hand"


def _places(
    round_: Round, hands: Sequence[Hand | VoidHand], after_them: int, after_the_burn: int
) -> set[int]:
    """Where the round may be in its shoe. It moves past a hand only once that is paid."""
    if round_.phase == Phase.PAYING:
        return {hand.position for hand in hands[-1:]}
    may_await_burn = round_.phase != Phase.BETTING and not round_.drawn
    return {0, after_them} if may_await_burn and after_them == after_the_burn else {after_them}


def _result_faults(shoe: Shoe, hands: Sequence[Hand], read: OfTables) -> Iterator[str]:
    wagers_on: dict[int, list[wagers.Placed]] = defaultdict(list)
    for wager in read.wagers.of(shoe.pk):
        wagers_on[wager.hand].append(wager)
    entries_of: dict[int | None, list[wagers.Posted]] = defaultdict(list)
    for entry in read.settlements.of(shoe.pk):
        entries_of[entry.wager_id].append(entry)

    for hand in hands:
        sides = (hand.cards.player, hand.cards.banker)
        if not all(len(cards) in (2, 3) and shoes.CARDS.issuperset(cards) for cards in sides):
            yield f"{hand}: its cards cannot be read, so its wagers went unchecked"
            continue
        if hand.winner != hand.cards.winner:
            yield f"{hand}: its winner is {hand.winner!r}, but its cards say '{hand.cards.winner}'"
        yield from wagers.faults_under(read.terms(hand.terms), hand, wagers_on[hand.pk], entries_of)
