"""The round of a table: which step is due, and what happens between one hand and the next."""

from collections.abc import Callable
from datetime import datetime
from typing import Final

import msgspec

from table.models import Phase, Step
from table.play import (
    betting,
    company,
    dealing,
    holder,
    public,
    seating,
    settlement,
    shuffling,
    squeeze,
)
from table.play.locked import LockedTable
from table.rules.hand import Winner


def advance(table: LockedTable) -> None:
    """Take every step that is due. Calling it again with the same time does nothing."""
    company.keep_a_seat_free(table)
    while _take_a_step(table):
        pass
    table.round.wake_at = _next_deadline(table)


def close_bets(table: LockedTable) -> None:
    for stack, _ in company.bets_to_come(table):
        company.bet(table, stack)
    dealing.close_bets(table)


def open_bets(table: LockedTable, *, shoe_passed: bool = False) -> None:
    round_ = table.round
    if table.row.closed:
        close_table(table)
        return
    adopt_settings(table)
    round_.hand += 1
    round_.phase, round_.opened_at = Phase.BETTING, table.now
    round_.step, round_.step_at = "", None
    for stack in table.seats.values():
        stack.ready = stack.acted = stack.passed = False
    table.emit("betting", hand=round_.hand, supply=public.supply(table))
    table.call(*holder.betting_calls(table, passed=shoe_passed))


def adopt_settings(table: LockedTable) -> None:
    if table.terms != table.row.terms:
        table.round.terms = msgspec.to_builtins(table.row.terms)
        table.emit("table", table=public.settings(table))


def close_table(table: LockedTable) -> None:
    round_ = table.round
    if round_.phase == Phase.BETTING:
        # No card was drawn, so the hand's number is given again if the table reopens.
        round_.hand -= 1
    round_.phase, round_.closes_at, round_.step, round_.step_at = Phase.CLOSED, None, "", None
    for _, stack in table.seated():
        seating.leave(table, stack, "closed")
    table.emit("table_closed")


def _finish_hand(table: LockedTable) -> None:
    round_, hand, order = table.round, table.secret_hand, table.round.shoe.order
    seating.count_idle_hand(table)
    # A holder who left in mid-hand has already sent it on: the next one has yet to deal.
    if hand.winner is Winner.PLAYER and not round_.shoe_moved:
        holder.move_on(table)
    was_last = order.is_last_hand(round_.position)
    round_.position += hand.size
    round_.drawn = round_.turned = 0
    if was_last or not order.can_deal(round_.position):
        shuffling.shuffle(table)
    else:
        open_bets(table, shoe_passed=round_.shoe_moved)


STEPS: Final[dict[str, Callable[[LockedTable], None]]] = {
    Step.DRAW: dealing.draw,
    Step.OFFER: squeeze.offer,
    Step.TURN: dealing.turn_when_due,
    Step.PLAYER_RULE: dealing.rule_for_player,
    Step.BANKER_RULE: dealing.rule_for_banker,
    Step.SETTLE: settlement.settle,
    Step.FINISH: _finish_hand,
    Step.CUT: shuffling.cut,
    Step.BURN: shuffling.burn,
    Step.OPEN: open_bets,
}


def _take_a_step(table: LockedTable) -> bool:
    round_ = table.round
    # After an outage both may be overdue, and bets that closed first must still be played.
    by = min(table.now, round_.closes_at or table.now)
    for stack, until in seating.absences(table):
        if until <= by:
            seating.leave(table, stack, "away")
    for stack, time in company.bets_to_come(table):
        if time <= table.now:
            company.bet(table, stack)
    if betting.should_close(table):
        close_bets(table)
        return True
    abandoned = round_.squeezing and squeeze.squeezer(table) is None
    if abandoned or (round_.step_at and round_.step_at <= table.now):
        STEPS[round_.step](table)
        return True
    return False


def _next_deadline(table: LockedTable) -> datetime | None:
    waits = [time for _, time in (*seating.absences(table), *company.bets_to_come(table))]
    return min(filter(None, [table.round.closes_at, table.round.step_at, *waits]), default=None)
