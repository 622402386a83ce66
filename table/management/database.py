"""Making the database ready for a command, however new it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Final

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

SECONDS_TO_WAIT_FOR_A_MIGRATION: Final = 600
ADVISORY_LOCK: Final = int.from_bytes(b"casino")


def prepare() -> None:
    """Migrate if there is anything to migrate. Commands that start together take turns."""
    lock = _file_lock if connection.vendor == "sqlite" else _advisory_lock
    with connection.wrap_database_errors, lock():
        if needs_migrating():
            call_command("migrate", verbosity=0, interactive=False)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _file_lock() -> Iterator[None]:
    # SQLite cannot migrate inside one transaction, so an empty database beside it is the lock:
    # that works on Windows too, and is let go if the process dies.
    path = settings.DATA_FOLDER / "migrating.lock"
    with closing(sqlite3.connect(path, timeout=SECONDS_TO_WAIT_FOR_A_MIGRATION)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # In a transaction of its own. Behind PgBouncer, a session's lock could be left for good on
    # a connection that has gone to someone else.
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute(f"SET LOCAL lock_timeout = '{SECONDS_TO_WAIT_FOR_A_MIGRATION}s'")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield
        cursor.execute("ROLLBACK")
