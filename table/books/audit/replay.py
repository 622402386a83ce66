"""Deals every shoe of a table again, and holds the recorded hands against it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

from table.books.audit import wagers
from table.models import Entry, Hand, Phase, Round, Shoe, Table, Wager
from table.rules.cards import DECK
from table.rules.shoe import DECKS

FULL_SHOE: Final = Counter(DECK * DECKS)
CARDS: Final = frozenset(DECK)


def faults(table: Table, round_: Round) -> Iterator[str]:
    """Only one shoe's records are in memory at a time."""
    last_shoe = last_hand = 0
    for shoe in table.shoes.order_by("number").iterator(chunk_size=20):
        hands = list(shoe.hands.order_by("number"))
        yield from _gap("shoe", last_shoe, shoe.number)
        for hand in hands:
            yield from _gap("hand", last_hand, hand.number)
            if hand.table_id != table.pk:
                yield f"{hand}: it is booked to another table"
            last_hand = hand.number
        yield from _shoe_faults(table, shoe, hands, round_)
        yield from _result_faults(shoe, hands)
        last_shoe = shoe.number
    if not table.shoes.filter(pk=round_.shoe_id, number=last_shoe).exists():
        yield "the round: it is not dealing from the table's newest shoe"
    settled = round_.hand - (round_.phase in (Phase.BETTING, Phase.DEALING))
    if settled != last_hand:
        yield f"the round: it counts {settled} settled hands, but the record ends at {last_hand}"


def _gap(kind: str, last: int, number: int) -> Iterator[str]:
    if number != last + 1:
        yield f"{kind} {number}: it stands where {kind} {last + 1} should"


def _shoe_faults(table: Table, shoe: Shoe, hands: Sequence[Hand], round_: Round) -> Iterator[str]:
    order = shoe.order
    if shoe.rehearsal != (table.rehearsal and shoe.number == 1):
        yield f"{shoe}: only the first shoe of a rehearsal table is a rehearsal, and it always is"
    if not CARDS.issuperset(order.cards) or not (order.cards or order.rehearsal):
        yield f"{shoe}: its stored order is not a list of cards"
        return
    if not order.rehearsal and Counter(order.cards) != FULL_SHOE:
        yield f"{shoe}: its cards are not {DECKS} whole decks"

    position, finished = order.first_position, False
    for hand in hands:
        if finished:
            yield f"{hand}: it was dealt after the last hand of {shoe}"
        if hand.position != position:
            yield f"{hand}: it starts after {hand.position} cards of {shoe}, not {position}"
        if not order.can_deal(hand.position) or order.hand_at(hand.position) != hand.cards:
            yield f"{hand}: its cards are not those that {shoe} deals there"
        position, finished = hand.position + hand.cards.size, order.is_last_hand(hand.position)

    finished = finished or not order.can_deal(position)
    if shoe.pk != round_.shoe_id:
        if not finished:
            yield f"{shoe}: it was replaced before its last hand"
    elif round_.position not in _places(round_, hands, position):
        yield f"the round: its place in {shoe} is not where the recorded hands end"
    elif finished and round_.phase != Phase.PAYING:
        yield f"the round: it is still on {shoe}, after that shoe's last hand"


def _places(round_: Round, hands: Sequence[Hand], after_them: int) -> set[int]:
    """Where the round may be in its shoe. It moves past a hand only once that is paid."""
    if round_.phase == Phase.PAYING:
        return {hand.position for hand in hands[-1:]}
    return {0, after_them} if round_.phase == Phase.SHUFFLING else {after_them}


def _result_faults(shoe: Shoe, hands: Sequence[Hand]) -> Iterator[str]:
    wagers_on: dict[int, list[Wager]] = defaultdict(list)
    for wager in Wager.objects.filter(hand__shoe=shoe).select_related("stack").order_by("pk"):
        wagers_on[wager.hand_id].append(wager)
    entries_of: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in Entry.objects.filter(wager__hand__shoe=shoe):
        entries_of[entry.wager_id].append(entry)

    for hand in hands:
        sides = (hand.cards.player, hand.cards.banker)
        if not all(len(cards) in (2, 3) and CARDS.issuperset(cards) for cards in sides):
            yield f"{hand}: its cards cannot be read, so its wagers went unchecked"
            continue
        if hand.winner != hand.cards.winner:
            yield f"{hand}: its winner is {hand.winner!r}, but its cards say '{hand.cards.winner}'"
        yield from wagers.faults(hand, wagers_on[hand.pk], entries_of)
