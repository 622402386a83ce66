"""An empty database in memory for each evening, and plain SQL to see what was committed to it."""

import sqlite3
from collections import namedtuple
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache

from django.db import OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler
from msgspec.json import decode

Rows = namedtuple("Rows", "commits entries wagers shoes rounds stacks purses tables_left actions")
Shoe = namedtuple("Shoe", "table number seed order rehearsal")
Round = namedtuple("Round", "revision version hand phase holder paused hands_left wake_at")
Stack = namedtuple("Stack", "table tag seat chips owed net ready away sitting_out leaving bets")

# The product prunes its commits, and blanks those that name an erased guest.
JOURNAL = """
CREATE TABLE journal (table_id, messages, everyone);
CREATE TRIGGER journal AFTER INSERT ON table_commit
BEGIN INSERT INTO journal VALUES (new.table_id, new.messages, new.everyone); END;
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
    (SELECT max(id) FROM table_action)"""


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
        new["commits"] = [(pk, decode(text), bool(all_)) for pk, text, all_ in new["commits"]]
        rounds = {pk: Round(*row, _time(wake_at)) for pk, *row, wake_at in self.sql(ROUNDS)}
        shoes = [
            Shoe(*row) for pk in rounds for row in self.sql(SHOES, [pk, self._shoes.get(pk, 0)])
        ]
        self._shoes = {shoe.table: shoe.number for shoe in shoes}
        tables_left, actions = self.sql(COUNTS).fetchone()
        return Rows(
            **new,
            shoes=shoes,
            rounds=rounds,
            stacks=[Stack(*row, decode(bets)) for *row, bets in self.sql(STACKS)],
            purses=self.sql(PURSES).fetchall(),
            tables_left=tables_left,
            actions=actions,
        )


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
        database.executescript(JOURNAL)
        database.backup(schema := sqlite3.connect(":memory:"))
    return schema


@contextmanager
def _in_memory():
    settings = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
    usual, own = connections["default"], ConnectionHandler(settings)["default"]
    connections["default"] = own
    own.ensure_connection()
    try:
        yield own.connection
    finally:
        own.connection.close()
        connections["default"] = usual


def _time(stored):
    return stored and datetime.fromisoformat(stored).replace(tzinfo=UTC)
