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


def on_postgres():
    return house == "postgres"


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
    needs.allowed("PostgreSQL")
    return _started(Postgres, **{"fsync": "off", **settings})


def own_redis():
    needs.allowed("Redis")
    return _started(Redis)


@cache
def shared_postgres():
    return running.enter_context(own_postgres(max_connections="300", autovacuum="off"))


def new_database(original=None):
    """The URL of a new database on the shared PostgreSQL: empty, or a copy of this URL's."""
    postgres, name = shared_postgres(), f"house_{next(_numbers)}"
    template = original.rpartition("/")[2] if original else "template1"
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return postgres.url(name)
