"""Shuffles a shoe again from its seed, and holds its commitment, order and end against that."""

from collections.abc import Iterator
from typing import Final

import msgspec

from table.models import Phase, Round, Shoe, Table
from table.rules import fairness
from table.rules.cards import DECK

CARDS: Final = frozenset(DECK)


def faults(table: Table, shoe: Shoe, round_: Round) -> Iterator[str]:
    for fault in (*_order_faults(shoe), *_ending_faults(shoe, round_)):
        yield f"{shoe}: {fault}"
    if shoe.rehearsal != (table.rehearsal and shoe.number == 1):
        yield f"{shoe}: only the first shoe of a rehearsal table is a rehearsal, and it always is"


def is_readable(shoe: Shoe) -> bool:
    return bool(shoe.order.cards) and CARDS.issuperset(shoe.order.cards)


def _order_faults(shoe: Shoe) -> Iterator[str]:
    seed = _bytes(shoe.secret_seed, fairness.SEED_BYTES)
    if seed is None or fairness.commitment(seed) != shoe.commitment:
        yield "its commitment is not that of its seed"
    if not shoe.sealed:
        if shoe.ending or shoe.rehearsal or shoe.cut is not None or shoe.contributions:
            yield "its order is missing"
    elif not is_readable(shoe):
        yield "its stored order is not a list of cards"
    elif seed and not shoe.rehearsal:
        yield from _shuffle_faults(shoe, seed)


def _shuffle_faults(shoe: Shoe, seed: bytes) -> Iterator[str]:
    try:
        texts = msgspec.convert(shoe.contributions, list[str])
    except msgspec.ValidationError:
        texts = [""]
    given = [one for text in texts if (one := _bytes(text, fairness.CONTRIBUTION_BYTES))]
    placed = None if shoe.cut_by is None else shoe.cut
    if len(given) != len(texts):
        yield "its contributions cannot be read"
    elif shoe.cut not in fairness.CUTS:
        yield "it was not cut at least a deck from each end"
    elif fairness.shuffled(seed, given, placed) != (shoe.order, shoe.cut):
        yield "its order does not follow from its seed, contributions and cut"


def _ending_faults(shoe: Shoe, round_: Round) -> Iterator[str]:
    in_use = shoe.pk == round_.shoe_id and round_.phase != Phase.CLOSED
    if in_use and shoe.ending:
        yield "it has ended, which publishes its seed, but the table is still on it"
    elif not in_use and shoe.ending not in Shoe.Ending.values:
        yield "it is out of use but has not ended, so its seed was never published"


def _bytes(text: str, size: int) -> bytes | None:
    try:
        found = bytes.fromhex(text)
    except ValueError:
        return None
    return found if len(found) == size else None
