"""Past each limit the refusal is prompt and names its cause, and everyone else plays on."""

import asyncio
import http.client
import json
import socket
import threading
from contextlib import closing, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from table.live.wire import limits
from table.models import Guest, Presence, Table
from table.play import pit
from table.play.house import guests
from tests.rig.client import close_code
from tests.rig.wires import Wire, in_a_house, until

in_this_process = pytest.mark.django_db(transaction=True)


def test_a_guests_seventeenth_socket_is_turned_away_until_one_closes(server, shared, join):
    first = join(shared, "Mei", seat=1)
    tabs = [join(shared, cookie=first.cookie) for _ in range(15)]
    with connect(
        f"ws://127.0.0.1:{server.port}/ws/tables/{shared}/",
        origin=server.url,
        additional_headers={"Cookie": first.cookie},
        proxy=None,
    ) as extra:
        assert close_code(extra) == 4409
    tabs[0].close()
    first.sync()
    join(shared, cookie=first.cookie).do("leave")


@pytest.mark.parametrize(
    ("frame", "count"),
    [
        ('{"type": "sync", "id": "x"}', 20_000),
        ("?", 20_000),
        (json.dumps({"type": "chat", "id": "x", "text": "x" * 900_000}), 100),
        ('{"type":"bend","hand":1,"side":"player","index":0,"edge":"top","amount":1}', 20_000),
    ],
    ids=["commands", "nonsense", "long frames", "bends"],
)
@pytest.mark.house("embedded")
def test_a_socket_that_floods_on_after_many_refusals_is_closed(shared, join, frame, count):
    flooder, other = join(shared), join(shared)
    with suppress(ConnectionClosed):
        for sent in range(1, count + 1):
            flooder.socket.send(frame)
            # With too much unread the server's close would be lost in a reset.
            if sent % (count // 100) == 0:
                flooder.socket.ping(ack_on_close=True).wait(20)
    assert close_code(flooder.socket) == 4429
    assert other.sync()["phase"] == "betting"


@pytest.mark.parametrize("stated", [True, False], ids=["with a length", "in chunks"])
@pytest.mark.house("embedded")
def test_a_huge_request_is_refused_and_not_kept_in_memory(server, stated):
    mib, process = 1024 * 1024, psutil.Process(server.process.pid)
    before = process.memory_info().rss
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as browser:
        length = {"Content-Length": str(80 * mib)} if stated else {}
        browser.request("POST", "/api/guest", [b" " * mib] * 80, length)
        answer = browser.getresponse()
        assert (answer.status, json.load(answer)["code"]) == (413, "bad_message")
    assert process.memory_info().rss - before < 40 * mib


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 5000000\r\n\r\n",
        b"Content-Length: 5000000\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + b"100000\r\n%s\r\n" % (b" " * 2**20) * 5,
    ],
    ids=["with a length", "asking first", "in chunks"],
)
@pytest.mark.house("embedded")
def test_a_huge_request_is_refused_before_its_end(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.sendall(b"POST /api/guest HTTP/1.1\r\nHost: localhost\r\n" + start)
        assert line.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 413"
        with http.client.HTTPResponse(line) as answer:
            answer.begin()
            assert json.load(answer)["message"] == "A request may have at most 4 MiB."


@pytest.mark.server("uvicorn")
def test_a_length_of_thousands_of_digits_is_refused(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as browser:
        browser.request("POST", "/api/guest", b"x", {"Content-Length": "0" * 5000 + "1"})
        assert browser.getresponse().status == 413


@pytest.mark.parametrize("start", [b"GET /", b"GET / HTTP/1.1\r\nCookie: "], ids=["path", "header"])
@pytest.mark.house("embedded")
def test_a_request_whose_head_has_no_end_is_cut_off(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.sendall(start)
        with pytest.raises(ConnectionError):
            line.sendall(b"x" * 40_000_000)


@in_this_process
@pytest.mark.server("daphne")
def test_a_full_gallery_turns_watchers_away_but_never_a_seated_guest(monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS_A_TABLE", 3)
    monkeypatch.setattr(limits, "WATCHERS_AN_ADDRESS", 2)
    pit.open_table(Table(slug="east"))
    (_, mei), (_, jun) = guests.welcome("Mei"), guests.welcome("Jun")

    async def play(house):
        await (await Wire(house, "east", mei)).ask("sit", seat=1)
        watchers = [await Wire(house, "east", address=f"127.0.0.{n}") for n in (1, 1, 1, 2, 3)]
        assert [wire.closed for wire in watchers] == [None, None, 4413, None, 4413]
        assert (await Wire(house, "east", jun)).closed == 4413
        assert (await Wire(house, "east", mei)).heard[0]["you"]["seat"] == 1
        await watchers[0].close()
        assert (await Wire(house, "east", jun)).closed is None

    in_a_house(play)


@in_this_process
@pytest.mark.server("daphne")
def test_commands_do_not_pile_up_behind_a_database_that_hangs(monkeypatch):
    monkeypatch.setattr(limits, "UNANSWERED", 5)
    pit.open_table(Table(slug="east"))
    _, secret = guests.welcome("Mei")
    hung, thaw = threading.Event(), threading.Event()

    async def play(house):
        mei = await Wire(house, "east", secret)
        await mei.ask("sit", seat=1)
        hanging = asyncio.create_task(house.writer.commit(lambda: hung.set() or thaw.wait(60)))
        await until(hung.is_set)
        with monkeypatch.context() as impatient:
            impatient.setattr(limits, "COMMAND_WAITS_SECONDS", 0.05)
            ids = [mei.send("bet", hand=1, bets={"tie": 100 * chips}) for chips in range(1, 8)]
            await until(lambda: len(mei.all("error")) == 7)
        assert [error["id"] for error in mei.all("error")] == ids[5:] + ids[:5]
        assert {error["code"] for error in mei.all("error")} == {"unavailable"}
        assert len(house.writer._waiting) <= 2, "the one that hangs, and the Dealer's next try"
        thaw.set()
        await hanging
        await mei.ask("sync")
        assert mei.all("snapshot")[-1]["seats"][0]["bets"] == {}

    try:
        in_a_house(play)
    finally:
        thaw.set()


@in_this_process
@pytest.mark.server("daphne")
def test_a_watcher_cleared_away_while_their_process_was_frozen_does_not_stop_the_table():
    pit.open_table(Table(slug="east"))
    watcher, secret = guests.welcome("Jun")

    async def play(house):
        jun, other = await Wire(house, "east", secret), await Wire(house, "east")
        await jun.ask("sync")
        await house.writer.commit(Guest.objects.filter(pk=watcher.pk).delete)
        house.chores._arrive_again()
        assert (await other.ask("sync"))["type"] == "ok"
        assert jun.closed == 4401

    in_a_house(play)
    assert not Presence.objects.exclude(guest=None).exists()
