"""Ways to break a house's database. Each lasts for a `with` block, and is then mended."""

import signal
import subprocess
from contextlib import contextmanager, suppress
from uuid import uuid4

import psutil

from tests.faults.house import frozen as frozen_process
from tests.rig import needs

ROOM_LEFT = 512 * 1024


@contextmanager
def locked(house):
    """Another program holds a write lock on all of it. Reading is still allowed."""
    with house.database() as connection:
        if house.on_postgres:
            names = connection.execute(
                "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            )
            tables = ", ".join(name for (name,) in names)
            connection.execute("BEGIN")
            connection.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
        else:
            connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def rows_held(house, table, condition):
    with house.database() as connection:
        connection.execute("BEGIN")
        assert connection.execute(f"SELECT 1 FROM {table} WHERE {condition} FOR UPDATE").fetchall()
        yield


@contextmanager
def stack_held_up(house, guest):
    """A write to this guest's stack waits, keeping its locks. Yields the session that it waits for.

    At a row that was merely held, a Dealer would let its table go every 200 ms.
    """
    # It stays afterwards, harmless: to drop it would be to wait for the writer's locks.
    house.sql(
        "CREATE OR REPLACE FUNCTION hold_up() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0"
        " AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(NEW.guest_id); RETURN NULL; END $$;"
        "CREATE OR REPLACE TRIGGER hold_up AFTER UPDATE ON table_stack"
        " FOR EACH ROW EXECUTE FUNCTION hold_up()"
    )
    with house.database() as connection:
        connection.execute(f"SELECT pg_advisory_lock({guest.tag})")
        yield connection.info.backend_pid


@contextmanager
def crashed(house):
    """PostgreSQL ends with no checkpoint, and so must recover from its log."""
    house.postgres.stop(signal.SIGQUIT)
    try:
        yield
    finally:
        house.postgres.start()


def frozen(house):
    return frozen_process(house.postgres.process)


@contextmanager
def full(house):
    """The kernel refuses the writes, by a limit on the size of a process's files."""
    with _full_postgres(house) if house.on_postgres else _full_sqlite(house):
        yield


@contextmanager
def _full_sqlite(house):
    """Its write-ahead log has room for a few more commits, and the last is cut off part-way."""
    assert house.sql("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    server = psutil.Process(house.serve().process.pid)
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (ROOM_LEFT, usual[1]))
    try:
        yield
    finally:
        server.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def _full_postgres(house):
    """As on a full disk, it cannot write its log at a COMMIT, panics, and must be started again."""
    postmaster = psutil.Process(house.postgres.process.pid)
    for process in (postmaster, *postmaster.children()):
        with suppress(psutil.NoSuchProcess):
            # As its own user: root in a container may not change another's limits.
            user = process.uids().real
            limit = [needs.program("prlimit", "prlimit"), f"--fsize={ROOM_LEFT}"]
            subprocess.run([*limit, f"--pid={process.pid}"], user=user, check=False)
    try:
        yield
        assert "File too large" in house.postgres.log.read_text()
    finally:
        house.postgres.stop(signal.SIGQUIT)
        house.postgres.start()


@contextmanager
def sabotaged(house, slug, write, *, at_commit):
    """Every such write for one table fails: at once, or only when it is committed."""
    lease = f"'{uuid4().hex}'" if at_commit else "NULL"
    table = house.number_of(slug)
    bad_row = (
        "INSERT INTO table_presence (id, lease_id, table_id) "
        f"VALUES ('{uuid4().hex}', {lease}, {table}) ON CONFLICT DO NOTHING;"
    )
    trigger = f"CREATE TRIGGER sabotage AFTER {write} FOR EACH ROW WHEN (NEW.table_id = {table})"
    if house.on_postgres:
        house.sql(
            "CREATE FUNCTION sabotage() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN {bad_row} RETURN NULL; END $$"
        )
        house.sql(f"{trigger} EXECUTE FUNCTION sabotage()")
    else:
        house.sql(f"{trigger} BEGIN {bad_row} END")
    try:
        yield
    finally:
        house.sql(
            "DROP FUNCTION sabotage CASCADE" if house.on_postgres else "DROP TRIGGER sabotage"
        )
