"""Deadlines that move: for a pause, and for a clock that is set back."""

from datetime import timedelta
from typing import Final

from table.play.hand import betting, shuffling
from table.play.seats import idlers
from table.play.show import announce
from table.play.state import TableState

# Two machines' clocks never quite agree.
SLACK: Final = timedelta(seconds=1)
LONGEST_PAUSE: Final = shuffling.HOLDER_CUTS


def pause(table: TableState) -> None:
    """Only its beginning is stored: `resume` adds the time lost to every deadline."""
    table.round.paused_at = table.round.paused_at or table.now
    announce.clocks(table)


def resume(table: TableState) -> None:
    round_ = table.round
    lost, round_.paused_at = table.now - (round_.paused_at or table.now), None
    round_.closes_at = round_.closes_at and round_.closes_at + lost
    round_.step_at = round_.step_at and round_.step_at + lost
    round_.opened_at = round_.opened_at and min(round_.opened_at + lost, table.now)
    for stack in table.seats.values():
        stack.idle_since = min(stack.idle_since + lost, table.now)
        if stack.away_since:
            stack.away_since = min(stack.away_since + lost, table.now)
    announce.clocks(table)


def mend(table: TableState) -> bool:
    """No deadline may lie further off than a whole countdown, or the longest pause.

    A clock that is set back then costs one of those at most, and nothing more need be stored.
    Returns whether anything had to be brought nearer.
    """
    round_, soon = table.round, table.now + SLACK
    if round_.paused_at:
        return False
    absent = [s for s in table.seats.values() if s.away_since and s.away_since > soon]
    for stack in absent:
        stack.away_since = table.now
    idle = idlers.mend_clocks(table, soon)
    if opened := bool(round_.opened_at and round_.opened_at > soon):
        round_.opened_at = table.now
    if round_.closes_at and (round_.closes_at - soon).total_seconds() > table.terms.betting_seconds:
        betting.start_countdown(table)
    elif round_.step_at and round_.step_at > table.after(LONGEST_PAUSE) + SLACK:
        round_.step_at = table.after(LONGEST_PAUSE)
    else:
        return opened or idle or bool(absent)
    announce.clocks(table)
    return True
