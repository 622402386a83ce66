"""Finds the tables that need a batch and were not told: overdue, changed elsewhere, or haunted."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Final

from django.db import connection

from table.play.seats import presence
from table.play.store import rows

# A table's own Dealer, in whichever process, gets the first chance.
GRACE: Final = timedelta(seconds=0.25)
END_OF_TIME: Final = datetime(9999, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Findings:
    overdue: list[int]
    revisions: list[tuple[int, int]]
    haunted: set[int]


def look(watched: list[int], now: datetime, *, every_deadline: bool, for_ghosts: bool) -> Findings:
    """`watched` are the tables that have a Dealer in this process."""
    by = connection.ops.adapt_datetimefield_value(END_OF_TIME if every_deadline else now - GRACE)
    overdue = rows.select("SELECT table_id FROM table_round WHERE wake_at <= %s", by)
    ids = ",".join(f"{table_id:d}" for table_id in watched)
    revisions = f"SELECT table_id, revision FROM table_round WHERE table_id IN ({ids})"
    return Findings(
        overdue=[table_id for (table_id,) in overdue],
        revisions=rows.select(revisions) if watched else [],
        haunted=presence.haunted_tables(now) if for_ghosts else set(),
    )
