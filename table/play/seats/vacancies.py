"""Who is waiting for a seat, and where there is one. Nothing here takes a lock or writes.

Every arrival and every queue asks, so a night is read in one statement, however many its tables.
"""

from collections.abc import Iterable
from heapq import merge
from operator import attrgetter
from typing import Final, NamedTuple

import msgspec

from table.models import Phase
from table.play.state import RoundState
from table.play.store import rows
from table.rules.seats import SEATS

SURVEY: Final = """
    SELECT table_table.id, closed, locked, pace, phase, hands_left, tournament_id,
        paused_at IS NOT NULL, CAST(queue AS text), CAST(queue_joined AS text),
        count(seat), count(*) FILTER (WHERE style = ''),
        count(*) FILTER (WHERE leaving OR stands_at IS NOT NULL),
        (SELECT qualifying_id IS NOT NULL FROM table_tournament WHERE id = tournament_id)
    FROM table_table JOIN table_round ON table_round.table_id = table_table.id
    LEFT JOIN table_stack ON table_stack.table_id = table_table.id AND seat IS NOT NULL
    LEFT JOIN table_guest ON table_guest.id = guest_id
    WHERE night_id = %s GROUP BY table_table.id, table_round.table_id ORDER BY table_table.id
"""
WHEREABOUTS: Final = (
    "SELECT guest_id, table_id FROM table_presence WHERE guest_id IN {tags}"
    " UNION SELECT guest_id, 0 FROM table_purse"
    " WHERE guest_id IN {tags} AND night_id = %s AND table_id IS NOT NULL"
)


class Seating(NamedTuple):
    """How one of a night's tables stands, without its lock."""

    pk: int
    closed: bool
    locked: bool
    pace: float
    phase: Phase
    hands_left: int | None
    tournament_id: int | None
    paused: bool
    queue: list[int]
    queue_joined: dict[str, float]
    taken: int
    people: int
    """House guests give up their seats, so they are not counted."""
    coming_free: int
    """The seats of guests who are leaving, and of idlers who have been warned."""
    is_final: bool | None

    @property
    def free(self) -> int:
        return len(SEATS) - self.taken

    @property
    def open_to_all(self) -> bool:
        """Whether a guest who queues at another table may be sent here."""
        return not (self.closed or self.locked or self.is_final or self.hands_left == 0)


class Waiter(NamedTuple):
    tag: int
    table_id: int
    since: float


class Queues(NamedTuple):
    seated: list[Waiter]
    """They have found a seat in the night meanwhile."""
    waiting: list[Waiter]
    """The rest: each table's queue in its own order, and between tables the longest wait first."""
    awake: list[Waiter]
    """Those of the rest who have a socket open at the table where they queue."""


def survey(night_id: int) -> list[Seating]:
    return [
        Seating._make([*row[:8], *map(msgspec.json.decode, row[8:10]), *row[10:]])
        for row in rows.select(SURVEY, night_id)
    ]


def queues(night_id: int | None, tables: Iterable[Seating | RoundState]) -> Queues:
    each = [
        [Waiter(tag, table.pk, table.queue_joined.get(str(tag), 0)) for tag in table.queue]
        for table in tables
    ]
    everyone = list(merge(*each, key=attrgetter("since")))
    tags = rows.among({waiter.tag for waiter in everyone})
    at = set(rows.select(WHEREABOUTS.format(tags=tags), night_id)) if everyone else set()
    waiting = [one for one in everyone if (one.tag, 0) not in at]
    return Queues(
        seated=[one for one in everyone if (one.tag, 0) in at],
        waiting=waiting,
        awake=[one for one in waiting if (one.tag, one.table_id) in at],
    )


def with_room(tables: Iterable[Seating]) -> list[int]:
    """Those that are open to all and have a free seat: the fullest first, for company."""
    roomy = [table for table in tables if table.open_to_all and table.free]
    return [table.pk for table in sorted(roomy, key=attrgetter("free"))]
