"""Finds the tables that need a batch and were not told: overdue, changed elsewhere, or haunted."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Final

from django.db import connection

from table.play.seats import presence
from table.play.store import rows

# The Dealer that set a deadline gets the first chance, and then any other that the table has.
GRACE: Final = timedelta(seconds=0.25)
# Only then does a process load a table that is not its own, and take it from a busy worker.
STRANGERS_GRACE: Final = timedelta(seconds=1)
END_OF_TIME: Final = datetime(9999, 1, 1, tzinfo=UTC)
ROUNDS: Final = (
    "SELECT table_id, revision, wake_at <= %s, queue <> '[]' FROM table_round"
    " WHERE wake_at <= %s OR table_id IN {watched}"
)


@dataclass(frozen=True, slots=True)
class Findings:
    overdue: list[int]
    revisions: list[tuple[int, int]]
    queued: list[int]
    """Where someone waits for a seat."""
    haunted: set[int]


def look(watched: list[int], now: datetime, *, every_deadline: bool, for_ghosts: bool) -> Findings:
    """`watched` are the tables that have a Dealer in this process."""
    due = (END_OF_TIME if every_deadline else now - grace for grace in (GRACE, STRANGERS_GRACE))
    found = rows.select(
        ROUNDS.format(watched=rows.among(watched)),
        *map(connection.ops.adapt_datetimefield_value, due),
    )
    return Findings(
        overdue=[table_id for table_id, _, overdue, _ in found if overdue],
        revisions=[(table_id, revision) for table_id, revision, _, _ in found],
        queued=[table_id for table_id, _, _, queued in found if queued],
        haunted=presence.haunted_tables(now) if for_ghosts else set(),
    )
