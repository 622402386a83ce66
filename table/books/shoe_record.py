"""The public record of one shoe. Until the shoe has ended, it holds only what guests have seen."""

from collections.abc import Callable, Sequence
from itertools import groupby, starmap
from typing import Any, TypeAlias

import msgspec
from django.db.models import Prefetch

from table.books.moment import one_moment
from table.models import Hand, Round, Shoe, Terms, VoidHand, Wager
from table.rules import fairness
from table.rules.cards import Card
from table.rules.record import Prices, checksums, prices_checksum

Describe: TypeAlias = Callable[[Hand, Sequence[Wager]], object]


def record(slug: str, number: int, as_result: Describe) -> dict[str, Any] | None:
    """`as_result` gives a settled hand as its `result` message had it."""
    with one_moment():
        shoe = Shoe.objects.filter(table__slug=slug, number=number).first()
        if shoe is None:
            return None
        wagers = Prefetch("wagers", Wager.objects.select_related("stack").order_by("id"))
        hands = list(shoe.hands.order_by("number").prefetch_related(wagers))
        voids = list(shoe.void_hands.order_by("number"))
        unburned = Round.objects.filter(pk=shoe.table_id, shoe=shoe, position=0).exists()

    order, ended = shoe.order, bool(shoe.ending)

    def once_ended(start: int, stop: int | None = None) -> Sequence[Card] | None:
        """The only way by which a card that guests have not seen gets into the record."""
        return order.cards[start:stop] if ended else None

    burn = None
    if not shoe.rehearsal and (ended or not unburned):
        face_down = once_ended(1, order.first_position)
        burn = {"card": order.cards[0], "count": order.burned, "cards": face_down}
    numbers = [hand.number for hand in hands] + [void.number for void in voids]
    given = [bytes.fromhex(one) for one in shoe.contributions]
    terms = {hand.number: msgspec.convert(hand.terms, Terms) for hand in hands}
    runs = groupby(terms, key=lambda number: terms[number].prices)
    prices = [Prices(next(run), bets) for bets, run in runs]
    fields = {
        "table": slug,
        "shoe": number,
        "rehearsal": shoe.rehearsal,
        "commitment": shoe.commitment,
        "seed": shoe.secret_seed if ended else None,
        "ending": shoe.ending or None,
        "contributions": shoe.contributions,
        "digest": None if shoe.cut is None else fairness.digest(given).hex(),
        "cut": shoe.cut,
        "cut_by": shoe.cut_by,
        "burn": burn,
        "numbers": {"first": min(numbers), "last": max(numbers)} if numbers else None,
        "hands": msgspec.to_builtins([as_result(hand, [*hand.wagers.all()]) for hand in hands]),
        "terms": list(starmap(_terms, terms.items())),
        "prices": msgspec.to_builtins(prices),
        "prices_checksum": prices_checksum(prices) if ended else None,
        "voids": [
            {
                "hand": void.number,
                "spent": void.spent,
                "player": void.shown["player"],
                "banker": void.shown["banker"],
                "cards": once_ended(void.position, void.position + void.spent),
            }
            for void in voids
        ],
        "rest": once_ended(_cards_out(shoe, hands, voids)) if shoe.sealed else None,
    }
    return {**fields, "checksums": checksums(fields) if ended else None}


def _terms(hand: int, terms: Terms) -> dict[str, object]:
    return {
        "hand": hand,
        "game": terms.game,
        "side_bets": terms.side_bets,
        "commission_boxes": terms.commission_boxes,
    }


def _cards_out(shoe: Shoe, hands: Sequence[Hand], voids: Sequence[VoidHand]) -> int:
    ends = [hand.position + hand.cards.size for hand in hands]
    ends += [void.position + void.spent for void in voids]
    return max([shoe.order.first_position, *ends])
