"""Standings on a real server's sockets."""

import os
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.protocol import schema
from tests.rig.client import Client, close_code
from tests.rig.host import Host
from tests.rig.server import Server


def win(guest, hand):
    guest.do("bet", hand=hand, bets={"banker": 2000})
    guest.do("ready", hand=hand)
    guest.next("result", hand=hand)


def until(socket, **nets):
    """Read on to the standings that have just these results."""
    while {row["name"]: row["net"] for row in socket.next("standings")["rows"]} != nets:
        pass
    return socket.all("standings")[-1]


@pytest.fixture
def tv(server, gala):
    tv = Client(server, gala.slug, kind="nights")
    yield tv
    tv.close()


def test_those_who_ask_hear_of_every_table_and_nobody_else_hears_any(gala, host, join, tv):
    mei, bo = join(gala.tables[0], "Mei", seat=1), join(gala.tables[1], "Bo", seat=1)
    for socket in (mei, tv):
        socket.do("standings")
        until(socket, Mei=0, Bo=0)
    win(bo, 1)
    assert until(mei, Bo=1900, Mei=0)["you"]["place"] == 2
    assert until(tv, Bo=1900, Mei=0)["you"] is None
    bo.sync()
    assert bo.all("standings") == []

    mei.do("standings", rows=1, skip=1)
    assert until(mei, Mei=0)["count"] == 2
    mei.do("standings", on=False)
    heard = len(mei.all("standings"))
    host.run(f"people.ban(order, Guest.objects.get(pk={bo.snapshot['you']['tag']}))")
    until(tv, Mei=0)
    mei.sync()
    assert len(mei.all("standings")) == heard
    assert schema.faults(mei.heard + tv.heard) == []


def test_a_nights_socket_hears_of_its_tables_and_announcements(gala, host, tv):
    assert [table["paused"] for table in tv.snapshot["tables"]] == [False, False]
    host.floor(gala.tables[1], "pause")
    host.floor(gala.tables[0], "announce", "Supper")
    while not (night := tv.next("night"))["announcement"]:
        pass
    assert night["announcement"]["text"] == "Supper"
    assert [table["paused"] for table in night["tables"]] == [False, True]
    assert tv.all("standings") == []


def test_a_page_that_is_too_long_and_a_tables_commands_are_refused(gala, join, tv):
    for socket in (join(gala.tables[0]), tv):
        for wrong in ({"rows": 101}, {"skip": -1}, {"on": "yes"}):
            answer = socket.ask("standings", **wrong)
            assert (answer["code"], next(iter(wrong)) in answer["message"]) == ("bad_message", True)
    assert tv.ask("sit", seat=1)["code"] == "bad_message"
    tv.do("sync")


def test_a_nights_socket_is_closed_to_other_sites_unknown_nights_and_floods(server, gala, tv):
    address = f"ws://127.0.0.1:{server.port}/ws/nights/%s/"
    with pytest.raises(InvalidStatus, match="403"):
        connect(address % gala.slug, origin="http://elsewhere.test", proxy=None).__enter__()
    with connect(address % "unknown", origin=server.url, proxy=None) as socket:
        assert close_code(socket) == 4404
    with suppress(ConnectionClosed):
        for _ in range(1000):
            tv.send("sync")
    assert close_code(tv.socket) == 4429


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM.")
@pytest.mark.house("embedded")
def test_a_process_that_is_stopping_sends_a_nights_tv_to_another(tmp_path):
    with Server(tmp_path) as server, Host(server) as host:
        tv = Client(server, host.night(), kind="nights")
        server.process.terminate()
        assert close_code(tv.socket) == 4503
        tv.close()
