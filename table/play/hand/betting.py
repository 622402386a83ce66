"""Bets and Ready, and when there is nobody left to wait for."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils.translation import gettext_noop

from table.models import Phase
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
from table.play.show import announce
from table.play.state import StackState, TableState
from table.rules.amounts import CHIP, in_chips
from table.rules.hand import Side


def require_running(table: TableState) -> None:
    if table.round.paused_at:
        raise Paused


def require_open(table: TableState, hand: int) -> None:
    require_running(table)
    if table.round.phase != Phase.BETTING or table.round.hand != hand:
        raise BetsClosed


def place(table: TableState, stack: StackState, wanted: Mapping[str, object]) -> None:
    """Make `wanted` all of this guest's bets."""
    bets = _checked(table, stack, wanted)
    if bets == stack.bets:
        if bets and stack.sitting_out:
            _note_action(table, stack)
        return
    if any(bets.get(side) != stack.bets.get(side) for side in Side):
        stack.bet_version = _turn_of_a_bet(table)
    # Or the others could count the taps, and so the chips.
    unseen = table.secret_bets and bets and stack.bets and not (stack.ready or stack.sitting_out)
    stack.chips += stack.staked - sum(bets.values())
    stack.bets, stack.ready = bets, False
    if unseen:
        table.reseated.add(stack.guest_id)
    else:
        _note_action(table, stack)


def say_ready(table: TableState, stack: StackState) -> None:
    if not stack.ready or stack.sitting_out:
        stack.ready = True
        _note_action(table, stack)


def start_countdown(table: TableState) -> None:
    table.round.closes_at = table.now + timedelta(seconds=table.terms.betting_seconds)


def should_close(table: TableState) -> bool:
    closes_at = table.round.closes_at
    if closes_at is None:
        return False
    if closes_at <= table.now:
        return True
    people = [stack for stack in table.seats.values() if not stack.is_house]
    return (
        not any(not stack.ready and stack.awaited for stack in people)
        and any(stack.ready for stack in people)
        and not all(stack.away for stack in people)
    )


def _note_action(table: TableState, stack: StackState) -> None:
    stack.acted, stack.idle_hands, stack.sitting_out = True, 0, False
    # House guests start no countdown: they must never hurry someone who is finding their feet.
    if table.round.closes_at is None and not stack.is_house:
        start_countdown(table)
    announce.bets(table, stack)


def _turn_of_a_bet(table: TableState) -> int:
    """Higher than that of any earlier bet. A change to a secret one raises no version."""
    if not table.secret_bets:
        return table.round.version
    return max(table.round.version, *(other.bet_version + 1 for other in table.seats.values()))


def _checked(table: TableState, stack: StackState, wanted: Mapping[str, object]) -> dict[str, int]:
    """Each check covers every bet before the next begins: the protocol ranks the refusals."""
    terms = table.terms
    offered = terms.bets
    if not wanted.keys() <= offered.keys():
        raise UnknownBet(offered=", ".join(offered))
    bets = {key: _whole_chips(wanted[key]) for key in offered if key in wanted}
    if table.row.even_stakes and bets.get(Side.BANKER, 0) % (2 * CHIP):
        raise BadAmount(gettext_noop("A Banker bet here is an even number of chips."))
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
