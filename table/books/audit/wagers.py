"""Settles a hand's wagers again, and holds each against its terms and its ledger entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Final, NamedTuple, TypeAlias

import msgspec

from table.models import Account, Entry, Hand, Terms, Wager
from table.rules.amounts import CHIP, in_chips
from table.rules.bets import BETS, Payout
from table.rules.hand import Side
from table.rules.prices import UnknownLine
from table.rules.seats import SEATS

KEYS: Final = {bet.key for bet in BETS.values()}


class Placed(NamedTuple):
    """A wager, without the cost of a model: the audit reads every one."""

    pk: int
    hand: int
    stack: int
    seat: int
    bet: str
    stake: int
    returned: int
    commission: int
    table: int


class Posted(NamedTuple):
    """Likewise, an entry that settles a wager."""

    wager_id: int
    stack_id: int
    kind: str
    source: str
    target: str
    amount: int
    at: datetime
    """Read so that a time which cannot be is found."""


PLACED: Final = (*Placed._fields[:-1], "stack__table")

_Entries: TypeAlias = Sequence[Entry | Posted]


def faults(
    hand: Hand, wagers: Sequence[Wager], entries_of: Mapping[int | None, Sequence[Entry]]
) -> Iterator[str]:
    placed = [
        Placed(
            *(wager.pk, wager.hand_id, wager.stack_id, wager.seat, wager.bet),
            *(wager.stake, wager.returned, wager.commission, wager.stack.table_id),
        )
        for wager in wagers
    ]
    return faults_under(read_terms(hand.terms), hand, placed, entries_of)


def faults_under(
    terms: Terms | None,
    hand: Hand,
    wagers: Sequence[Placed],
    entries_of: Mapping[int | None, _Entries],
) -> Iterator[str]:
    if terms is None:
        yield f"{hand}: its terms cannot be read"
    at_seat: dict[int, list[Placed]] = defaultdict(list)
    for wager in wagers:
        at_seat[wager.seat].append(wager)
        for fault in _settlement_faults(hand, terms, wager, entries_of.get(wager.pk, ())):
            yield f"{hand}, seat {wager.seat} on {wager.bet}: {fault}"
    places = {(wager.seat, wager.stack) for wager in wagers}
    if not len(places) == len(at_seat) == len({wager.stack for wager in wagers}):
        yield f"{hand}: its wagers do not show one guest to a seat"
    for seat, placed in at_seat.items():
        if seat not in SEATS:
            yield f"{hand}, seat {seat}: there is no such seat"
        for fault in stake_faults({wager.bet: wager.stake for wager in placed}, terms):
            yield f"{hand}, seat {seat}: {fault}"


def read_terms(stored: object) -> Terms | None:
    try:
        terms = msgspec.convert(stored, Terms)
        return terms if terms.bets else None
    except (msgspec.ValidationError, UnknownLine):
        return None


def stake_faults(bets: Mapping[str, int], terms: Terms | None) -> Iterator[str]:
    """What the table should have refused among one guest's bets."""
    if all(side in bets for side in Side):
        yield "it backs both Player and Banker"
    for key, stake in bets.items():
        if key not in KEYS:
            yield f"{key!r} is not a bet"
        elif terms and key not in terms.bets:
            yield f"{key} was not offered"
        elif stake % CHIP:
            yield f"{in_chips(stake)} on {key} is not whole chips"
        elif terms:
            least, most = terms.bets[key].limits(terms.minimum, terms.maximum)
            if not least <= stake <= most:
                limits = f"{in_chips(least)} to {in_chips(most)}"
                yield f"{in_chips(stake)} on {key} is outside the limits of {limits}"


def _settlement_faults(
    hand: Hand, terms: Terms | None, wager: Placed, entries: _Entries
) -> Iterator[str]:
    if wager.table != hand.table_id:
        yield "its stack is at another table"
    if terms is None or (bet := terms.bets.get(wager.bet)) is None:
        return
    due = bet.settle(wager.stake, hand.cards)
    if wager.returned != due.returned:
        yield f"it returned {in_chips(wager.returned)}, not {in_chips(due.returned)}"
    if wager.commission != due.commission:
        yield f"its commission is {in_chips(wager.commission)}, not {in_chips(due.commission)}"
    if any(entry.stack_id != wager.stack for entry in entries):
        yield "it is posted to another guest's stack"
    made = [(entry.kind, entry.source, entry.target, entry.amount) for entry in entries]
    expected = _postings(due, boxed=terms.commission_boxes)
    if made == expected:
        return
    posted, owed = Counter(made), Counter(expected)
    for verb, postings in (("lacks", owed - posted), ("should not have", posted - owed)):
        for kind, source, target, amount in postings:
            yield f"the ledger {verb} a {kind} of {in_chips(amount)} from {source} to {target}"


def _postings(payout: Payout, *, boxed: bool) -> list[tuple[str, str, str, int]]:
    """Worked out apart from `play.ledger`, so that a fault there cannot vouch for itself."""
    postings = (
        (Entry.Kind.WIN, Account.HOUSE, Account.STACK, payout.won),
        (Entry.Kind.LOSS, Account.STACK, Account.HOUSE, -payout.won),
        (Entry.Kind.COMMISSION, Account.STACK, Account.HOUSE, 0 if boxed else payout.commission),
    )
    return [posting for posting in postings if posting[-1] > 0]
