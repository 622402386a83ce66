import sqlite3
from contextlib import closing

import pytest

from tests.rig.felt import SIX_CARDS
from tests.rig.server import Server, eventually


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def database(server):
    return closing(sqlite3.connect(server.data / "casino.sqlite3", timeout=20))


def count(server, rows):
    with database(server) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_a_hand_cut_short_by_a_crash_is_finished_with_nobody_connected(own_server, join):
    slug = own_server.open_table(cards=SIX_CARDS * 2, pace=0.2)
    mei = join(slug, "Mei", seat=3, at=own_server)
    mei.do("bet", hand=1, bets={"banker": 10_000})
    mei.do("ready", hand=1)
    version = mei.next("card")["version"]
    own_server.kill()
    assert count(own_server, "table_hand") == 0

    own_server.start()
    eventually(lambda: count(own_server, "table_hand"))
    eventually(lambda: count(own_server, "table_presence") == 0)
    seen = join(slug, at=own_server).snapshot
    assert seen["version"] > version
    assert (seen["seats"][0]["stack"], seen["seats"][0]["away"]) == (109_500, True)
    assert seen["roads"]["bead"][0]["banker"] == ["3H", "TC", "5H"]
    assert join(slug, cookie=mei.cookie, at=own_server).snapshot["you"]["seat"] == 3
    audit = own_server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
    assert "Traceback" not in own_server.output


def test_while_the_database_fails_commands_are_refused_and_then_play_goes_on(own_server, join):
    mei = join("main", "Mei", seat=3, at=own_server)
    ana = join("main", "Ana", seat=5, at=own_server)
    with database(own_server) as connection:
        connection.execute("ALTER TABLE table_round RENAME TO mislaid")
        ana.close()
        assert mei.ask("bet", hand=1, bets={"tie": 100})["code"] == "unavailable"
        connection.execute("ALTER TABLE mislaid RENAME TO table_round")
    mei.next("seat", seat=5)
    assert mei.next("seat", seat=5)["guest"]["away"]
    assert mei.sync()["seats"][0]["bets"] == {}
    mei.do("bet", hand=1, bets={"tie": 200})
