"""Processes that share PostgreSQL and Redis, and nothing else."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import redis

from casino.config import postgres_pool
from tests.hosting.browsing import Visitor, password_of
from tests.hosting.hand import CARDS, win_on_banker
from tests.rig import footing
from tests.rig.server import Server, eventually


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    """Three, started at once on a new database."""
    with footing.own_redis() as messenger, ExitStack() as running:
        shared = {"DATABASE_URL": footing.new_database(), "REDIS_URL": messenger.url()}
        servers = [Server(tmp_path_factory.mktemp("machine"), **shared) for _ in range(3)]
        with ThreadPoolExecutor() as starters:
            list(starters.map(running.enter_context, servers))
        yield servers
        for server in servers:
            server.process.terminate()
        assert [server.process.wait(20) for server in servers] == [0, 0, 0]
        assert all(server.output.endswith("Ctrl-C stops the server.\n") for server in servers)


@pytest.fixture
def lone(tmp_path, database_url):
    with Server(tmp_path, DATABASE_URL=database_url) as server:
        yield server


def listeners(server, slug):
    """How many follow that table, for each house that has one of its number in this Redis."""
    [(number,)] = server.sql(f"SELECT id FROM table_table WHERE slug = '{slug}'")
    with redis.Redis.from_url(server.environment["REDIS_URL"]) as messenger:
        channels = messenger.pubsub_channels(f"*table.{number}")
        return [count for _, count in messenger.pubsub_numsub(*channels)]


def test_one_of_those_that_start_together_makes_the_table_and_tells_the_password(machines):
    assert sum("Admin password" in server.output for server in machines) == 1
    assert machines[0].sql("SELECT slug FROM table_table WHERE slug LIKE 'main%'") == [("main",)]
    assert not any(list(server.data.glob("*.sqlite3")) for server in machines)


def test_a_log_in_and_a_link_to_a_seat_work_on_every_machine(machines):
    (teller,) = (server for server in machines if "Admin password" in server.output)
    host = Visitor(machines[0].port)
    assert host.log_in(password_of(teller))
    host.give_name("Mei")
    path = host.post("/api/tables/main/move", "").json["link"].split(str(host.port))[1]
    for server in machines:
        host.port = server.port
        assert (host.get("/admin/").status, host.get(path).status) == (200, 200)


def test_guests_on_two_machines_play_one_table(machines, join):
    east, west, _ = machines
    slug = east.open_table(cards=CARDS)
    mei, jun = join(slug, "Mei", seat=3, at=east), join(slug, "Jun", seat=7, at=west)
    assert jun.ask("sit", seat=3)["code"] == "seat_taken"
    jun.do("bet", hand=1, bets={"player": 2500})
    jun.do("ready", hand=1)

    assert win_on_banker(mei) == jun.next("result")
    assert [seat["stack"] for seat in jun.sync()["seats"]] == [109_500, 97_500]
    assert west.run("audit").returncode == 0
    # The sweep alone would also have carried that hand.
    assert listeners(east, slug) == [2]


def test_a_hand_at_a_table_in_one_process_sends_nothing_through_redis(machines, join):
    east = machines[0]
    slug = east.open_table(cards=CARDS)
    with (
        redis.Redis.from_url(east.environment["REDIS_URL"]) as messenger,
        messenger.pubsub() as spy,
    ):
        [(number,)] = east.sql(f"SELECT id FROM table_table WHERE slug = '{slug}'")
        spy.psubscribe(f"*table.{number}")
        assert spy.get_message(timeout=20)["type"] == "psubscribe"
        mei = join(slug, "Mei", seat=3, at=east)
        assert b"hello" in spy.get_message(timeout=20)["data"]
        win_on_banker(mei)
        assert spy.get_message(timeout=0.1) is None


def test_another_house_on_the_same_redis_has_channels_of_its_own(machines, tmp_path, join):
    ours = machines[0]
    with Server(tmp_path, DATABASE_URL="", REDIS_URL=ours.environment["REDIS_URL"]) as theirs:
        for server in (*machines, theirs):
            join("main", at=server)
        eventually(lambda: sorted(listeners(ours, "main")) == [1, 3])


def test_a_connection_gives_up_on_a_lock_and_on_a_server_that_has_vanished(machines):
    asked = """
import os, socket
from django.db import connection
cursor = connection.cursor()
for setting in ("lock_timeout", "idle_in_transaction_session_timeout", "tcp_keepalives_idle"):
    cursor.execute(f"SHOW {setting}")
    print(*cursor.fetchone())
line = socket.socket(fileno=os.dup(connection.connection.fileno()))
print(line.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL))
"""
    assert machines[0].run("shell", "-v0", "-c", asked).stdout.split() == ["5s", "10s", "30", "2"]


def test_the_first_page_after_a_restart_is_served_though_every_connection_died(lone):
    server, others = lone, "datname = current_database() AND pid <> pg_backend_pid()"
    waiting = f"SELECT 1 FROM pg_stat_activity WHERE {others} AND query LIKE '%table_night%'"
    with server.database() as holder, ThreadPoolExecutor(postgres_pool.MOST) as visitors:
        # Pages that wait together make the pool grow, by as many as guests have threads.
        holder.execute("BEGIN; LOCK table_night")
        pages = [visitors.submit(Visitor(server.port).get, "/nights/x/") for _ in range(8)]
        eventually(lambda: len(server.sql(waiting)) >= 2)
        holder.execute("ROLLBACK")
        assert {page.result().status for page in pages} == {404}
    server.sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
    assert Visitor(server.port).get("/").status == 200
