"""An empty database in memory for each evening, and plain SQL to see what was committed to it."""

import sqlite3
from collections import namedtuple
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from types import SimpleNamespace
from unittest.mock import patch

from django.db import OperationalError, connection, connections
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler
from msgspec.json import decode

Rows = namedtuple(
    "Rows", "commits entries wagers shoes rounds stacks purses tables_left actions contest"
)
Shoe = namedtuple("Shoe", "table number seed order rehearsal")
Round = namedtuple("Round", "revision version hand phase holder paused hands_left wake_at")
Stack = namedtuple("Stack", "table tag seat chips owed net ready away sitting_out leaving bets")

# The product prunes its commits, and blanks those that name an erased guest.
JOURNAL = """
CREATE TABLE journal (table_id, revision, messages, everyone);
CREATE TRIGGER journal AFTER INSERT ON table_commit
BEGIN INSERT INTO journal VALUES (new.table_id, new.revision, new.messages, new.everyone); END;
CREATE TABLE spoilt (table_id, kind);
"""
# From the first rows that a flush writes to the last.
SPOILABLE = (
    *("UPDATE ON table_round", "UPDATE ON table_stack"),
    *("INSERT ON table_hand", "INSERT ON table_commit"),
)
SPOILER = """
CREATE TRIGGER "spoil {0}" AFTER {0}
WHEN EXISTS (SELECT 1 FROM spoilt WHERE table_id = new.table_id AND kind = '{0}')
BEGIN SELECT RAISE(ABORT, 'spoilt'); END;
"""
NEW = {
    "commits": "SELECT rowid, * FROM journal WHERE rowid > ? ORDER BY 1",
    "entries": """SELECT e.id, table_id, guest_id, kind, source, target, amount FROM table_entry e
        LEFT JOIN table_stack s ON s.id = stack_id WHERE e.id > ? ORDER BY 1""",
    "wagers": """SELECT w.id, h.table_id, number, guest_id, bet, stake, returned FROM table_wager w
        LEFT JOIN table_hand h ON h.id = hand_id LEFT JOIN table_stack s ON s.id = stack_id
        WHERE w.id > ? ORDER BY 1""",
}
SHOES = """SELECT table_id, number, secret_seed, secret_order, rehearsal FROM table_shoe
    WHERE table_id = ? AND number >= ? ORDER BY number"""
ROUNDS = """SELECT table_id, revision, version, hand + withdrawn, phase, holder,
    paused_at NOT NULL, hands_left, wake_at || '' FROM table_round"""
STACKS = """SELECT table_id, guest_id, seat, chips, owed, net, ready + 0, away_since NOT NULL,
    sitting_out + 0, leaving + 0, bets FROM table_stack"""
PURSES = "SELECT guest_id, chips, table_id FROM table_purse"
COUNTS = """SELECT (SELECT coalesce(sum(tables_left), 0) FROM table_tournament),
    (SELECT max(id) FROM table_action),
    (SELECT count(*) + count(final_table_id) + count(final_seats) FROM table_tournament),
    (SELECT count(*) + total(passed_over) FROM table_contestant)"""


_with_question_marks = lru_cache(4000)(partial(SQLiteCursorWrapper.convert_query, None))


class Crash(OperationalError):
    pass


class Store:
    def __init__(self, database):
        self.sql = database.execute
        self._last, self._shoes = dict.fromkeys(NEW, 0), {}

    def read(self):
        """The present rows, and of commits, entries and wagers those added since the last read."""
        new = {}
        for name, query in NEW.items():
            found = self.sql(query, [self._last[name]]).fetchall()
            self._last[name] = found[-1][0] if found else self._last[name]
            new[name] = [row[1:] for row in found]
        new["commits"] = [(*key, decode(text), bool(all_)) for *key, text, all_ in new["commits"]]
        rounds = {pk: Round(*row, _time(wake_at)) for pk, *row, wake_at in self.sql(ROUNDS)}
        shoes = [
            Shoe(*row) for pk in rounds for row in self.sql(SHOES, [pk, self._shoes.get(pk, 0)])
        ]
        self._shoes = {shoe.table: shoe.number for shoe in shoes}
        tables_left, actions, *contest = self.sql(COUNTS).fetchone()
        return Rows(
            **new,
            shoes=shoes,
            rounds=rounds,
            stacks=[Stack(*row, decode(bets)) for *row, bets in self.sql(STACKS)],
            purses=self.sql(PURSES).fetchall(),
            tables_left=tables_left,
            actions=actions,
            contest=contest,
        )

    @contextmanager
    def spoilt(self, table, kind):
        """Meanwhile, any statement that writes such a row for that table fails."""
        self.sql("INSERT INTO spoilt VALUES (?, ?)", [table, kind])
        yield
        self.sql("DELETE FROM spoilt")


@contextmanager
def empty_store():
    """It stands in for Django's default database meanwhile."""
    schema = _schema()
    with _in_memory() as database:
        schema.backup(database)
        yield Store(database)


@contextmanager
def failing_after(statements):
    """The database fails once, if it is asked for more statements than this."""

    def count_down(execute, sql, *arguments):
        nonlocal statements
        # A savepoint is undone only after some other error, which this one would hide.
        if "SAVEPOINT" not in sql and (statements := statements - 1) == -1:
            raise Crash
        return execute(sql, *arguments)

    with connection.execute_wrapper(count_down):
        yield


@cache
def _schema():
    with _in_memory() as database:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes("table"))
        database.executescript("".join([JOURNAL, *map(SPOILER.format, SPOILABLE)]))
        database.backup(schema := sqlite3.connect(":memory:"))
    return schema


@contextmanager
def _in_memory():
    """Some of Django's and SQLite's costs are cut, but no statement or result is changed."""
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    settings["OPTIONS"] = {"cached_statements": 4000, "init_command": "PRAGMA temp_store=MEMORY"}
    own = ConnectionHandler({"default": settings})["default"]
    with (
        patch.object(connections, "_connections", SimpleNamespace(default=own)),
        patch.object(SQLiteCursorWrapper, "convert_query", staticmethod(_with_question_marks)),
    ):
        own.ensure_connection()
        with closing(own.connection):
            yield own.connection


def _time(stored):
    return stored and datetime.fromisoformat(stored).replace(tzinfo=UTC)
