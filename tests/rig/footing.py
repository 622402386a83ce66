"""What this run plays on, as `--house` and `--server` chose, and the services that it takes."""

import itertools
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import psycopg

from scripts.services import NotInstalled, Postgres, Redis
from tests.rig import needs

house, server = "embedded", "daphne"
# Closed when the run ends.
running = ExitStack()
_numbers = itertools.count(1)


@contextmanager
def _started(service, **settings):
    # PostgreSQL will not run as root, and no other account may enter pytest's own folders.
    with tempfile.TemporaryDirectory(prefix="casino-tests-") as folder, ExitStack() as stack:
        try:
            started = stack.enter_context(service(Path(folder), **settings))
        except NotInstalled as missing:
            needs.lacking(missing)
        yield started


def own_postgres(**settings):
    """For a `with` block that stops it or starves it. It need not survive a power cut."""
    return _started(Postgres, **{"fsync": "off", **settings})


def own_redis():
    return _started(Redis)


@cache
def shared_postgres():
    return running.enter_context(own_postgres(max_connections="300", autovacuum="off"))


def new_database(template="template1"):
    """The URL of a new database on the shared PostgreSQL."""
    postgres, name = shared_postgres(), f"house_{next(_numbers)}"
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return postgres.url(name)


@cache
def database_of(folder):
    """Servers on one data folder share a database and a Redis, as they would share its SQLite."""
    return new_database()


@cache
def redis_of(folder):
    return running.enter_context(own_redis())
