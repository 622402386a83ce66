"""Which step of a hand is due, and when the next will be."""

from datetime import datetime

from table.models import Step
from table.play.hand import betting, company, desertion, lifecycle, squeeze, tournament
from table.play.seats import attendance, holder, idlers, queueing, seating
from table.play.show import announce
from table.play.state import TableState


def advance(table: TableState) -> None:
    """Take every step that is due. Calling it again with the same time does nothing."""
    company.keep_a_seat_free(table)
    while _take_a_step(table) or queueing.seat_those_waiting(table) or idlers.make_way(table):
        company.keep_a_seat_free(table)
    keep_tournament_moving(table)
    desertion.close_if_due(table)
    table.round.wake_at = _next_deadline(table)


def is_due(table: TableState) -> bool:
    return table.round.wake_at is not None and table.round.wake_at <= table.now


def call_time(table: TableState) -> None:
    """House guests who have yet to bet do so, and bets close."""
    for stack, _ in company.bets_to_come(table):
        company.bet(table, stack)
    lifecycle.close_bets(table)


def keep_tournament_moving(table: TableState) -> None:
    """Other tables are waiting: the countdown needs no first bet, and an empty table is done."""
    if not (table.in_tournament and table.untouched) or table.round.paused_at:
        return
    if not table.seats:
        tournament.set_hands_left(table, 0)
        lifecycle.withdraw_hand(table.round)
        lifecycle.wait_for_other_tables(table)
    elif (tournament.goes_on_at(table) or table.now) <= table.now:
        betting.start_countdown(table)
        announce.clocks(table)


def _take_a_step(table: TableState) -> bool:
    round_ = table.round
    if round_.paused_at:
        return False
    # After an outage both may be overdue, and bets that closed first must still be played.
    by = min(table.now, round_.closes_at or table.now)
    for stack, until in attendance.absences(table):
        if until <= by:
            seating.leave(table, stack, "away")
    for stack, until in attendance.expectations(table):
        if until <= table.now:
            attendance.stop_expecting(table, stack)
    for stack, time in company.bets_to_come(table):
        if time <= table.now:
            company.bet(table, stack)
    if betting.should_close(table):
        call_time(table)
        return True
    abandoned = (round_.squeezing and squeeze.squeezer(table) is None) or (
        round_.step == Step.CUT and not holder.is_awaited(table)
    )
    if abandoned or (round_.step_at and round_.step_at <= table.now):
        lifecycle.STEPS[round_.step](table)
        return True
    return False


def _next_deadline(table: TableState) -> datetime | None:
    if table.round.paused_at:
        return None
    waits = (*attendance.absences(table), *attendance.expectations(table))
    times = [
        *(table.round.closes_at, table.round.step_at, tournament.goes_on_at(table)),
        *(time for _, time in (*waits, *company.bets_to_come(table))),
        *idlers.deadlines(table),
        desertion.closes_at(table),
    ]
    return min(filter(None, times), default=None)
