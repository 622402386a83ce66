"""Reaching SQLite and PostgreSQL, as hosts have them."""

import sqlite3
import sys
from contextlib import ExitStack, closing
from urllib.parse import quote

import psycopg
import pytest

from casino.config import backends
from tests.hosting.hand import CARDS, win_on_banker
from tests.hosting.refusal import the_one_line
from tests.rig import footing
from tests.rig.bouncer import in_front_of
from tests.rig.server import ROOT, Server

WITH_OLD_SQLITE = f"""
import sqlite3, sys
sqlite3.sqlite_version_info = (3, 34, 1)
sys.path.insert(0, {str(ROOT)!r})
from casino import cli
cli.main()
"""
SHOW_TIMEOUTS = """
from django.db import connection
cursor = connection.cursor()
for setting in ("lock_timeout", "idle_in_transaction_session_timeout"):
    cursor.execute(f"SHOW {setting}")
    print(*cursor.fetchone())
"""


def timeouts(house):
    done = house.run("shell", "-v0", "-c", SHOW_TIMEOUTS)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_an_old_sqlite_is_refused_in_one_line_before_a_database_is_made(tmp_path):
    house = Server(tmp_path, command=(sys.executable, "-c", WITH_OLD_SQLITE), DATABASE_URL="")
    line = the_one_line(house.run("serve", "--port", 0))
    assert "has SQLite 3.34.1, and the house needs 3.35 or later" in line
    assert not (tmp_path / backends.EMBEDDED).exists()


def test_an_old_sqlite_is_nothing_to_a_house_on_postgresql(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/casino")
    assert backends.database(None)["NAME"] == "casino"


def test_sqlite_flushes_the_drives_own_cache(tmp_path):
    config = backends.database(tmp_path)
    with closing(sqlite3.connect(config["NAME"])) as database:
        database.executescript(config["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize(
    ("rest", "host", "port", "password"),
    [
        ("mei:007@localhost:5433/casino", "localhost", "5433", "007"),
        ("mei@localhost/casino?password=007", "localhost", "", "007"),
        ("localhost/casino?user=mei&password=1%2B1+2", "localhost", "", "1+1+2"),
        ("mei:a[b@localhost/casino", "localhost", "", "a[b"),
        ("mei:0@[::1]:5433/casino", "::1", "5433", "0"),
        ("mei@%2Fvar%2FRun/casino", "/var/Run", "", ""),
        ("mei:007@%2Fvar%2FRun:5433/casino", "/var/Run", "5433", "007"),
        ("mei@//var/Run/casino", "/var/Run", "", ""),
        ("mei@/casino?host=/var/Run&port=5433", "/var/Run", "5433", ""),
        ("mei@localhost/casino?host=%2Fvar%2FRun", "/var/Run", "", ""),
        ("/?host=/var/Run&dbname=casino&user=mei", "/var/Run", "", ""),
    ],
)
def test_each_part_of_a_database_url_is_read_as_written(monkeypatch, rest, host, port, password):
    monkeypatch.setenv("DATABASE_URL", f"postgres://{rest}")
    config = backends.database(None)
    read = [str(config[part]) for part in ("USER", "NAME", "HOST", "PORT", "PASSWORD")]
    assert read == ["mei", "casino", host, port, password]
    assert config["OPTIONS"] == backends.CLIENT_KEEPALIVES


def test_a_timeout_in_the_url_outranks_ours(tmp_path, database_url):
    house = Server(tmp_path, DATABASE_URL=f"{database_url}?options=-c%20lock_timeout%3D7s")
    assert timeouts(house) == ["7s", "10s"]


def test_pgbouncer_is_reached_by_its_socket_with_a_password_of_digits(tmp_path, database_url):
    with in_front_of(footing.shared_postgres(), "session") as bouncer:
        place = f"{quote(str(bouncer.folder), safe='')}:{bouncer.port}"
        url = f"postgres://host@{place}/{database_url.rpartition('/')[2]}?password=007"
        assert timeouts(Server(tmp_path, DATABASE_URL=url)) == ["5s", "10s"]


def test_a_house_plays_through_a_pgbouncer_that_pools_transactions(tmp_path, database_url, join):
    with in_front_of(footing.shared_postgres(), "transaction") as bouncer:
        url = bouncer.url(database_url.rpartition("/")[2])
        with ExitStack() as transactions:  # So that it has many connections to go round.
            for _ in range(13):
                transactions.enter_context(psycopg.connect(url)).execute("SELECT 1")
        house = Server(tmp_path, DATABASE_URL=url)
        slug = house.open_table(CARDS)
        with psycopg.connect(database_url) as direct:
            here = "SELECT oid FROM pg_database WHERE datname = current_database()"
            locks = f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND database = ({here})"
            assert direct.execute(locks).fetchall() == []
        with house:
            win_on_banker(join(slug, "Mei", seat=1, at=house))
            assert "1 hand, 1 wager" in house.run("audit").stdout
            assert "Traceback" not in house.output
