import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tests.hosting.hand import CARDS, win_on_banker
from tests.rig import needs
from tests.rig.server import Server, eventually, free_port


@contextmanager
def running(command, is_ready, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    try:
        eventually(is_ready, 60)
        yield
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(60)


def answers(ask, *errors):
    try:
        ask()
    except errors:
        return False
    return True


@pytest.fixture
def database_url():
    # Debian keeps the server's programs off the PATH.
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")))
    initdb = Path(needs.program("PostgreSQL", "initdb", *debian)).resolve()
    port = free_port()
    url = f"postgres://host@127.0.0.1:{port}/postgres"
    # PostgreSQL will not run as root, and no other account may enter pytest's own folders.
    with tempfile.TemporaryDirectory() as folder:
        account = {"cwd": folder}
        if os.name != "nt" and os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            account["user"] = "nobody"
        create = [initdb, "-D", "data", "-U", "host", "-A", "trust", "-E", "UTF8", "--no-locale"]
        subprocess.run([*create, "--no-sync"], check=True, stdout=subprocess.DEVNULL, **account)
        serve = [initdb.with_name("postgres"), "-D", "data", "-F", "-k", "", "-h", "127.0.0.1"]
        with running(
            [*serve, "-p", str(port)],
            lambda: answers(lambda: psycopg.connect(url).close(), psycopg.OperationalError),
            **account,
        ):
            yield url


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()
    serve = [needs.program("Redis", "redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    with running(
        [*serve, "--save", ""],
        lambda: answers(lambda: socket.create_connection(("127.0.0.1", port)).close(), OSError),
        cwd=tmp_path,
    ):
        yield f"redis://127.0.0.1:{port}/0"


def test_two_processes_on_postgresql_and_redis_play_one_table(
    tmp_path, database_url, redis_url, join
):
    shared = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
    with (
        Server(tmp_path / "east", **shared) as east,
        Server(tmp_path / "west", **shared) as west,
        redis.Redis.from_url(redis_url) as messenger,
    ):
        banners = east.output, west.output
        slug = east.open_table(cards=CARDS)
        mei, jun = join(slug, "Mei", seat=3, at=east), join(slug, "Jun", seat=7, at=west)
        assert jun.ask("sit", seat=3)["code"] == "seat_taken"
        jun.do("bet", hand=1, bets={"player": 2500})
        jun.do("ready", hand=1)

        assert win_on_banker(mei) == jun.next("result")
        assert [seat["stack"] for seat in jun.sync()["seats"]] == [109_500, 97_500]
        assert west.run("audit").returncode == 0

        # The sweep alone would also have carried that hand.
        (house,) = messenger.pubsub_channels("*house")
        assert messenger.pubsub_numsub(house) == [(house, 2)]
        assert messenger.info("commandstats")["cmdstat_publish"]["calls"] > 0
        assert not list(tmp_path.rglob("*.sqlite3"))

        timeouts = (
            "from django.db import connection; cursor = connection.cursor(); "
            "cursor.execute(\"SELECT current_setting('lock_timeout'), "
            "current_setting('idle_in_transaction_session_timeout')\"); print(*cursor.fetchone())"
        )
        assert east.run("shell", "-v0", "-c", timeouts).stdout == "5s 10s\n"

        for server in (east, west):
            server.process.terminate()
            assert server.process.wait(20) == 0
        assert (east.output, west.output) == banners
