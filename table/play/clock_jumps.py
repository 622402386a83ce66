"""A clock that is set back must not stall a table: nothing may lie further off than its length."""

from datetime import timedelta
from typing import Final

from table.play import betting, shuffling
from table.play.locked import LockedTable

# Two machines' clocks never quite agree.
SLACK: Final = timedelta(seconds=1)
LONGEST_PAUSE: Final = shuffling.HOLDER_CUTS


def mend(table: LockedTable) -> None:
    round_, soon = table.round, table.now + SLACK
    if round_.paused_at:
        return
    if round_.opened_at and round_.opened_at > soon:
        round_.opened_at = table.now
    for stack in table.seats.values():
        if stack.away_since and stack.away_since > soon:
            stack.away_since = table.now
    countdown = timedelta(seconds=table.terms.betting_seconds)
    if round_.closes_at and round_.closes_at > soon + countdown:
        betting.start_countdown(table)
        betting.show_clocks(table)
    if round_.step_at and round_.step_at > table.after(LONGEST_PAUSE) + SLACK:
        round_.step_at = table.after(LONGEST_PAUSE)
        betting.show_clocks(table)
