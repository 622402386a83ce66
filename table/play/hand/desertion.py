"""A table that Play now opened closes once it has stood empty for a while.

That is one more deadline, so nothing looks at the table meanwhile.
"""

from datetime import datetime, timedelta
from typing import Final

from table.play.hand import lifecycle
from table.play.show import announce
from table.play.state import TableState

STANDS_EMPTY: Final = timedelta(minutes=10)


def close_if_due(table: TableState) -> None:
    row, round_ = table.row, table.round
    if table.seats or not row.guest_opened or row.night_id or row.closed or round_.paused_at:
        round_.empty_since = None
        return
    # The clock may have been set back.
    round_.empty_since = min(round_.empty_since or table.now, table.now)
    if round_.empty_since + STANDS_EMPTY <= table.now:
        row.closed, round_.empty_since = True, None
        announce.settings(table)
        lifecycle.reconsider(table)


def closes_at(table: TableState) -> datetime | None:
    return table.round.empty_since and table.round.empty_since + STANDS_EMPTY
