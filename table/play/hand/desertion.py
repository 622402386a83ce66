"""A table that Play now opened closes once it has stood empty for a while.

That is one more deadline, so nothing looks at the table meanwhile. A private night's table only
notes since when nobody has been there, for `hosting.deserted`.
"""

from datetime import datetime, timedelta
from typing import Final

from table.play.hand import lifecycle
from table.play.show import announce
from table.play.state import TableState

STANDS_EMPTY: Final = timedelta(minutes=10)


def close_if_due(table: TableState) -> None:
    row, round_ = table.row, table.round
    if not _stands_empty(table):
        round_.empty_since = None
        return
    # The clock may have been set back.
    round_.empty_since = min(round_.empty_since or table.now, table.now)
    if (time := closes_at(table)) and time <= table.now:
        row.closed, round_.empty_since = True, None
        announce.settings(table)
        lifecycle.reconsider(table)


def closes_at(table: TableState) -> datetime | None:
    since = None if table.row.is_private else table.round.empty_since
    return since and since + STANDS_EMPTY


def _stands_empty(table: TableState) -> bool:
    row = table.row
    if row.closed or not row.guest_opened:
        return False
    if row.is_private:
        # A pause or a tournament keeps the seats of those who have gone home.
        return all(stack.is_house or stack.away for stack in table.seats.values())
    return not (table.seats or table.round.paused_at)
