"""A clock that is set back must not stall a table for more than one countdown or pause."""

from datetime import timedelta
from typing import Final

from table.play import betting, idlers, shuffling
from table.play.locked import LockedTable

# Two machines' clocks never quite agree.
SLACK: Final = timedelta(seconds=1)
LONGEST_PAUSE: Final = shuffling.HOLDER_CUTS


def mend(table: LockedTable) -> bool:
    """Returns whether anything had to be brought nearer."""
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
    betting.show_clocks(table)
    return True
