"""Bets and Ready, and when there is nobody left to wait for."""

from collections.abc import Mapping
from datetime import timedelta

from table.models import Phase, Stack
from table.play import public
from table.play.locked import LockedTable
from table.play.refusals import (
    AboveMaximum,
    BadAmount,
    BelowMinimum,
    BetsClosed,
    BothSides,
    NotEnoughChips,
    Paused,
    UnknownBet,
)
from table.rules.amounts import CHIP, in_chips
from table.rules.hand import Side


def require_running(table: LockedTable) -> None:
    if table.round.paused_at:
        raise Paused


def require_open(table: LockedTable, hand: int) -> None:
    require_running(table)
    if table.round.phase != Phase.BETTING or table.round.hand != hand:
        raise BetsClosed


def place(table: LockedTable, stack: Stack, wanted: Mapping[str, object]) -> None:
    """Make `wanted` all of this guest's bets."""
    bets = _checked(table, stack, wanted)
    if bets == stack.bets:
        if bets and stack.sitting_out:
            _note_action(table, stack)
        return
    if any(bets.get(side) != stack.bets.get(side) for side in Side):
        stack.bet_version = table.round.version
    stack.chips += stack.staked - sum(bets.values())
    stack.bets, stack.ready = bets, False
    _note_action(table, stack)


def say_ready(table: LockedTable, stack: Stack) -> None:
    if not stack.ready or stack.sitting_out:
        stack.ready = True
        _note_action(table, stack)


def start_countdown(table: LockedTable) -> None:
    table.round.closes_at = table.now + timedelta(seconds=table.terms.betting_seconds)


def show_clocks(table: LockedTable) -> None:
    """For a deadline that has changed without a bet."""
    table.emit("clocks", **public.clocks(table))
    # A client that knows only the snapshot's `closes_at` must learn of the change too.
    table.snapshots_for_all = True


def should_close(table: LockedTable) -> bool:
    closes_at = table.round.closes_at
    if closes_at is None:
        return False
    people = [stack for stack in table.seats.values() if not stack.is_house]
    return closes_at <= table.now or (
        any(stack.ready for stack in people)
        and not any(stack.awaited and not stack.ready for stack in people)
        and not all(stack.away for stack in people)
    )


def _note_action(table: LockedTable, stack: Stack) -> None:
    stack.acted, stack.idle_hands, stack.sitting_out = True, 0, False
    # House guests start no countdown: they must never hurry someone who is finding their feet.
    if table.round.closes_at is None and not stack.is_house:
        start_countdown(table)
    table.emit(
        "bets",
        seat=stack.seat,
        bets=stack.bets,
        stack=stack.chips,
        ready=stack.ready,
        closes_at=public.closes_at(table),
    )


def _checked(table: LockedTable, stack: Stack, wanted: Mapping[str, object]) -> dict[str, int]:
    """Each check covers every bet before the next begins: the protocol ranks the refusals."""
    terms = table.terms
    offered = terms.bets
    if not wanted.keys() <= offered.keys():
        raise UnknownBet(offered=", ".join(offered))
    bets = {key: _whole_chips(wanted[key]) for key in offered if key in wanted}
    limits = {key: offered[key].limits(terms.minimum, terms.maximum) for key in bets}
    for key, (minimum, _) in limits.items():
        if bets[key] < minimum:
            raise BelowMinimum(offered[key], minimum)
    for key, (_, maximum) in limits.items():
        if bets[key] > maximum:
            raise AboveMaximum(offered[key], maximum)
    if all(side in bets for side in Side):
        raise BothSides
    if sum(bets.values()) > stack.funds:
        raise NotEnoughChips(chips=in_chips(stack.funds))
    return bets


def _whole_chips(amount: object) -> int:
    if type(amount) is not int or amount <= 0 or amount % CHIP:
        raise BadAmount
    return amount
