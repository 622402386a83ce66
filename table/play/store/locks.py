"""One lock on a table's row orders all that happens there.

SQLite has one lock for the whole house, which a transaction holds from its start. On PostgreSQL:

- A Dealer takes its table, a night's guest who sits or stands, and the table that they come from.
  It waits for none of them, and 200 ms for any other row: then its batch is undone and tried again.
- The chore for a night's queues takes the table where a guest queues, the one with room, and the
  guest. It waits for none, and tries again next time.
- A host's action on a night's chips or tournament takes all the night's tables first, in order.
- A host's action on a guest takes their tables in order, then the guest.
- Play now takes the lobby, which nobody asks for while holding a table, and then one table.
- A guest who hosts takes the lobby if tables may open, then their night, then all its tables.
"""

from collections.abc import Iterable
from typing import Final

from django.db import connection
from django.db.models import QuerySet

from table.models import Night, Table
from table.play.store import rows

# It locks both rows. With the table's alone, a commit made just before could go unseen.
REVISIONS: Final = "SELECT id, revision, fault FROM table_table JOIN table_round ON table_id = id"
# Any number will do that no other program in the database uses.
LOBBY: Final = int.from_bytes(b"lobby")


class TableBusy(Exception):
    """Another transaction holds a lock that this one would not wait for."""


def clause(*, wait: bool) -> str:
    """What makes a SELECT lock its rows."""
    if connection.vendor != "postgresql":
        return ""
    return "FOR NO KEY UPDATE" if wait else "FOR NO KEY UPDATE SKIP LOCKED"


def lock_lobby() -> None:
    """Until the commit, nobody else is found a table, and no other guest opens one."""
    if connection.vendor == "postgresql":
        rows.select(f"SELECT pg_advisory_xact_lock({LOBBY:d})")


def lock_in_order(tables: QuerySet[Table]) -> list[Table]:
    """Whoever needs several tables takes them all first, so that no two can deadlock."""
    return list(tables.select_for_update(no_key=True, of=["self"]).order_by("pk"))


def lock_night(night: Night) -> Night:
    """Its row, so that no table is added meanwhile, and then all its tables. It is read afresh."""
    night = Night.objects.select_for_update(no_key=True).get(pk=night.pk)
    lock_in_order(night.tables.all())
    return night


def lock_those_free(table_ids: Iterable[int]) -> dict[int, tuple[int, str]]:
    """The revision and fault of each, in one statement. A table that is busy is left out."""
    found = rows.select_among(f"{REVISIONS} WHERE id {{among}} {clause(wait=False)}", table_ids)
    return {table_id: (revision, fault) for table_id, revision, fault in found}
