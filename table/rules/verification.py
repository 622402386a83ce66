"""Deals a finished shoe again from its seed, and holds its record against that.

It stops at the first fault, since all that follows one may be out of step.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from table.rules import fairness, prices
from table.rules.amounts import CHIP, in_chips, so_many
from table.rules.bets import Bet
from table.rules.cards import Card
from table.rules.hand import Hand, Side
from table.rules.record import (
    BadRecord,
    Payout,
    Record,
    Settled,
    Terms,
    Void,
    prices_checksum,
    read,
)
from table.rules.seats import SEATS, base_dealer
from table.rules.shoe import Shoe


def verify(content: bytes) -> Record:
    """The record in a file, if it holds. Otherwise `BadRecord`."""
    record, checksums = read(content)
    shoe = _order(record)
    _check_burn(record, shoe)
    if record.prices_checksum != prices_checksum(record.prices):
        raise BadRecord("the prices: they were changed after the record was written")
    terms = {entry.hand: entry for entry in record.terms}
    position, finished = shoe.first_position, False
    for entry in _in_order(record):
        place = f"hand {entry.hand}"
        if finished:
            raise BadRecord(f"{place}: it comes after the shoe's last hand")
        if isinstance(entry, Void):
            spent = _check_void(place, entry, shoe, position)
        else:
            hand = shoe.hand_at(position)
            _check_result(place, entry, hand)
            _check_bets(place, entry, hand, terms.get(entry.hand), _prices_of(record, entry.hand))
            spent = hand.size
        finished = spent > 0 and shoe.is_last_hand(position)
        position += spent
    _check_end(record, shoe, position, finished=finished)
    _check_sums(record, checksums)
    return record


def at_other_prices(record: Record) -> list[str]:
    """The bets that it paid otherwise than this version would. Only its own word says why."""
    others = set()
    for terms in record.terms:
        kept, today = _prices_of(record, terms.hand), prices.current(terms.game, terms.side_bets)
        others |= {name for name, price in today.items() if kept.get(name, price) != price}
    return sorted(others)


def _prices_of(record: Record, hand: int) -> Mapping[str, prices.Price]:
    earlier = (entry.bets for entry in reversed(record.prices) if entry.from_hand <= hand)
    return next(earlier, prices.FIRST_PRICES)


def _order(record: Record) -> Shoe:
    seed, given = bytes.fromhex(record.seed), list(map(bytes.fromhex, record.contributions))
    if fairness.commitment(seed) != record.commitment:
        raise BadRecord("the seed: its SHA-256 is not the commitment")
    if fairness.digest(given).hex() != record.digest:
        raise BadRecord("the contributions: their SHA-256 is not the digest")
    if record.cut not in fairness.CUTS:
        raise BadRecord(f"the cut: at {record.cut}, it leaves less than a deck on one side")
    shoe, cut = fairness.shuffled(seed, given, None if record.cut_by is None else record.cut)
    if cut != record.cut:
        raise BadRecord(f"the cut: nobody placed it, so it falls at {cut}, not at {record.cut}")
    return shoe


def _check_burn(record: Record, shoe: Shoe) -> None:
    listed, burned = (record.burn.card, *record.burn.cards), shoe.cards[: shoe.first_position]
    # Wrong at both ends, it is another order altogether.
    if listed != burned and record.rest != shoe.cards[-len(record.rest) :]:
        raise BadRecord(
            f"the cut: cut at {record.cut}, the seed and the contributions "
            "do not give the cards in the record"
        )
    _check_run("the burn", listed, burned, 0)
    _expect("the burn", "its count is", shoe.burned, record.burn.count)


def _in_order(record: Record) -> Iterator[Settled | Void]:
    lists: list[deque[Settled | Void]] = [deque(record.hands), deque(record.voids)]
    for number in range(record.numbers.first, record.numbers.last + 1) if record.numbers else ():
        waiting = next((found for found in lists if found and found[0].hand == number), None)
        if waiting is None:
            raise BadRecord(f"hand {number}: it is missing from its place in the record")
        yield waiting.popleft()
    if extra := next(filter(None, lists), None):
        raise BadRecord(f"hand {extra[0].hand}: it does not belong where the record has it")


def _check_void(place: str, void: Void, shoe: Shoe, position: int) -> int:
    """Returns how many cards it took from the shoe."""
    hand = shoe.hand_at(position)
    if void.spent not in (0, *range(4, hand.size + 1)):
        cards = so_many(void.spent, "card")
        raise BadRecord(f"{place}: it cannot have been called off with {cards} out")
    _check_run(place, void.cards, shoe.cards[position : position + void.spent], position)
    turned = hand.turning_order[: min(len(void.player) + len(void.banker), void.spent)]
    for side, listed in zip(Side, (void.player, void.banker), strict=True):
        shown = [hand.cards(side)[index] for owner, index in turned if owner is side]
        _expect(place, f"{side.title()} showed", _spaced(shown), _spaced(listed))
    return void.spent


def _check_result(place: str, result: Settled, hand: Hand) -> None:
    sides = ((result.player, result.player_total), (result.banker, result.banker_total))
    for side, (cards, total) in zip(Side, sides, strict=True):
        _expect(place, f"the shoe gives {side.title()}", _spaced(hand.cards(side)), _spaced(cards))
        _expect(
            place, f"{side.title()}'s total is", hand.total(side) or "Nothing", total or "Nothing"
        )
    _expect(place, "the winner is", hand.winner.title(), result.winner.title())
    _expect(place, "the pairs are", _spaced(hand.pairs), _spaced(result.pairs))


def _check_bets(
    place: str, result: Settled, hand: Hand, terms: Terms | None, kept: Mapping[str, prices.Price]
) -> None:
    if terms is None:
        raise BadRecord(f"{place}: the terms that it was played under are missing")
    try:
        bets = prices.offered_at(kept, terms.game, terms.side_bets)
    except prices.UnknownLine as unknown:
        raise BadRecord(f"{place}: {unknown}. It may be from a later version") from None
    winning = sorted(key for key, bet in bets.items() if bet.wins(hand))
    _expect(place, "the winning bets are", _spaced(winning), _spaced(sorted(result.winning_bets)))
    for payout in result.payouts:
        spot = f"{place}, seat {payout.seat} on {payout.bet}"
        if payout.bet not in bets:
            raise BadRecord(f"{spot}: the table did not offer that bet")
        _check_payout(spot, payout, bets[payout.bet], hand, boxed=terms.commission_boxes)


def _check_payout(place: str, payout: Payout, bet: Bet, hand: Hand, *, boxed: bool) -> None:
    if payout.seat not in SEATS:
        raise BadRecord(f"{place}: there is no such seat")
    if not payout.stake or payout.stake % CHIP:
        raise BadRecord(f"{place}: {in_chips(payout.stake)} is not a stake of whole chips")
    due = bet.settle(payout.stake, hand)
    owed = due.commission if boxed else 0
    for what, right, listed in (
        (f"a stake of {in_chips(payout.stake)} returns", due.returned + owed, payout.returned),
        ("the commission is", due.commission, payout.commission),
        ("the commission box takes", owed, payout.owed),
    ):
        _expect(place, what, in_chips(right), in_chips(listed))
    _expect(place, "the Base Dealer's side is", base_dealer(payout.seat), payout.dealer)


def _check_end(record: Record, shoe: Shoe, position: int, *, finished: bool) -> None:
    rest = shoe.cards[position:]
    _expect("the undealt cards", "the hands leave", len(rest), len(record.rest))
    _check_run("the undealt cards", record.rest, rest, position)
    if finished != (record.ending == "last_hand"):
        truth = "the last hand was dealt" if finished else "the shoe ended before its last hand"
        raise BadRecord(f"the ending: {truth}, but the record has {record.ending}")


def _check_sums(record: Record, checksums: Mapping[str, str]) -> None:
    for name, checksum in checksums.items():
        if record.checksums.get(name) != checksum:
            what = (
                "the heading: the table, a number, the ending or the seat that cut"
                if name == "heading"
                else f"hand {name}: a bet, a payout or another detail"
            )
            raise BadRecord(f"{what} was changed after the record was written")


def _check_run(place: str, listed: Sequence[Card], dealt: Sequence[Card], start: int) -> None:
    for number, (card, right) in enumerate(zip_longest(listed, dealt), start + 1):
        if right is None:
            raise BadRecord(f"{place}: the record lists {card}, which is a card too many")
        _expect(place, f"card {number} of the shoe is", right, card or "no card")


def _expect(place: str, what: str, right: object, listed: object) -> None:
    if listed != right:
        raise BadRecord(f"{place}: {what} {right}, but the record has {listed!s:.200}")


def _spaced(words: Iterable[str]) -> str:
    return " ".join(words) or "none"
