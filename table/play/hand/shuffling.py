"""A shoe's life: committed to, added to by guests, cut, burned, and at its end laid open.

Its seed is committed to before the guests' contributions, and its order is fixed only at the cut.
When there is nobody to wait for as it is shuffled, the cut is put off until the first hand's bets
have closed, so that whoever has come by then has a part in it. That one is brisk: bets are waiting.
Pauses are seconds at pace 1.
"""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import Final

from table.models import Phase, Shoe, Step, Table
from table.play import show
from table.play.chips import stacks
from table.play.public import calls, events
from table.play.refusals import NotHolder, ShoeIsCut
from table.play.seats import holder
from table.play.show import announce
from table.play.state import StackState, TableState
from table.rules import fairness
from table.rules.cards import Card

SHUFFLE: Final = 3.0
HOLDER_CUTS: Final = 7.0
CUT: Final = 1.5
BURN: Final = 3.0
# With `dealing.DRAW_AFTER_A_CUT`, these leave half a second of five for the ticks between them.
HOLDER_CUTS_BRISKLY: Final = 2.5
BRISK_CUT: Final = 0.5
BRISK_BURN: Final = 0.8
MOST_CONTRIBUTIONS: Final = 100


def commit_to(
    table: Table, number: int, now: datetime, chance: Random, cards: Sequence[Card] = ()
) -> Shoe:
    """Store a new shoe. With `cards` it is a rehearsal, and its seed decides nothing."""
    seed = chance.randbytes(fairness.SEED_BYTES)
    return Shoe.objects.create(
        table=table,
        number=number,
        commitment=fairness.commitment(seed),
        secret_seed=seed.hex(),
        secret_order=" ".join(cards),
        rehearsal=bool(cards),
        opened_at=now,
    )


def end_shoe(table: TableState, ending: Shoe.Ending) -> None:
    """From now its seed is public, so no further card may come from it."""
    shoe = table.round.shoe
    if not shoe.sealed:
        _seal(table, None)
    shoe.end(ending)
    table.round.new_shoe_wanted = False
    stacks.collect_boxes(table)


def open_shoe(table: TableState, *said_first: calls.Call) -> None:
    round_ = table.round
    round_.shoe = commit_to(table.row, round_.shoe.number + 1, table.now, table.chance)
    round_.position, table.hands = 0, ()
    announce.shoe(table)
    people = any(stack.awaited and not stack.is_house for stack in table.seats.values())
    table.schedule(Step.OFFER_CUT if people and table.terms.pace else Step.BURNED, SHUFFLE)
    _show(table, *said_first, calls.Shuffle())


def contribute(table: TableState, stack: StackState, shoe: int, entropy: str) -> None:
    """A guest's first contribution to a shoe stands. Only one that counts is not refused."""
    round_ = table.round
    if shoe != round_.shoe.number:
        raise ShoeIsCut
    given = dict(round_.contributions)
    if given.get(stack.guest_id) == entropy or entropy in round_.shoe.contributions:
        return
    if round_.shoe.sealed or stack.guest_id in given or len(given) >= MOST_CONTRIBUTIONS:
        raise ShoeIsCut
    round_.contributions.append((stack.guest_id, entropy))


def offer_cut(table: TableState, *said_first: calls.Call) -> None:
    awaited = holder.is_awaited(table)
    seconds = HOLDER_CUTS_BRISKLY if _bets_are_waiting(table) else HOLDER_CUTS
    table.schedule(Step.CUT, seconds if awaited else 0)
    invitation = [calls.CutPlease(table.round.holder)] if awaited else []
    _show(table, *said_first, *invitation)


def cut_by_hand(table: TableState, stack: StackState, shoe: int, position: int) -> None:
    round_ = table.round
    if stack is not holder.of(table):
        raise NotHolder
    if shoe == round_.shoe.number and round_.step == Step.CUT:
        cut(table, position)
    elif (shoe, position, stack.seat) != (round_.shoe.number, round_.shoe.cut, round_.shoe.cut_by):
        raise ShoeIsCut


def cut(table: TableState, position: int | None = None) -> None:
    _seal(table, position)
    table.schedule(Step.BURN, BRISK_CUT if _bets_are_waiting(table) else CUT)
    _show(table, calls.Cut(table.round.shoe.cut, table.round.shoe.cut_by))


def burn(table: TableState) -> None:
    order = table.round.shoe.order
    table.round.position = order.first_position
    table.schedule(Step.BURNED, BRISK_BURN if _bets_are_waiting(table) else BURN)
    _show(table, calls.Burn(order.cards[0], order.burned))


def _bets_are_waiting(table: TableState) -> bool:
    return table.round.phase == Phase.DEALING


def _seal(table: TableState, position: int | None) -> None:
    round_ = table.round
    given = [entropy for _, entropy in round_.contributions]
    seed = bytes.fromhex(round_.shoe.secret_seed)
    order, cut_at = fairness.shuffled(seed, [bytes.fromhex(one) for one in given], position)
    round_.shoe.seal(order, given, cut_at, None if position is None else round_.holder)
    round_.contributions = []


def _show(table: TableState, *said: calls.Call) -> None:
    phase = table.round.phase
    table.tell(events.Shuffling(phase, show.supply(table), show.seal(table), show.cut_by(table)))
    if said:
        table.call(*said)
