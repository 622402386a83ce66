"""Opening a socket, and being shut out."""

import socket
import struct
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.rig.client import close_code, guest_cookie
from tests.rig.server import eventually


def knock(server, path, origin):
    return connect(f"ws://127.0.0.1:{server.port}{path}", origin=origin, proxy=None)


def handshake(server, slug, cookie="", query="", extra=""):
    """A bare connection that has asked for the table, and read nothing."""
    peer = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    request = (
        f"GET /ws/tables/{slug}/{query} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        f"Origin: {server.url}\r\nCookie: {cookie}\r\nConnection: Upgrade\r\n{extra}"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    peer.sendall(request.encode("latin-1"))
    return peer


def vanish(peer):
    """Reset the connection, with no goodbye."""
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    peer.close()


@pytest.mark.parametrize(
    "origin",
    [
        None,
        "null",
        "http://elsewhere.example",
        "http://127.0.0.1",
        "http://127.0.0.1:1",
        "http://localhost:{port}",
        "https://127.0.0.1:{port}",
        "http://127.0.0.1:{port}.elsewhere.example",
    ],
)
@pytest.mark.house("embedded")
def test_another_sites_page_cannot_open_a_socket(server, shared, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        knock(server, f"/ws/tables/{shared}/", origin and origin.format(port=server.port))


@pytest.mark.parametrize("path", ["/", "/ws/tables/", "/ws/tables/main", "/ws/tables/%00/"])
@pytest.mark.house("embedded")
def test_there_is_no_socket_at_any_other_address(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        knock(server, path, server.url)


@pytest.mark.parametrize("slug", ["nowhere", "MAIN", quote("龍"), "%ff", "x" * 500], ids=len)
def test_an_unknown_table_closes_the_socket_with_4404(server, slug):
    with knock(server, f"/ws/tables/{slug}/", server.url) as opened:
        assert close_code(opened) == 4404


@pytest.mark.server("daphne")
def test_a_change_made_by_another_process_reaches_the_sockets(server, join, change_table):
    slug = server.open_table()
    mei = join(slug, "Mei", seat=1)
    version = mei.sync()["version"]
    change_table(slug, minimum=25)
    event = mei.next("table")
    assert (event["version"], event["table"]["minimum"]) == (version + 1, 2500)

    change_table(slug, closed=True)
    mei.next("table_closed")
    assert close_code(mei.socket) == 4410
    with knock(server, f"/ws/tables/{slug}/", server.url) as late:
        assert close_code(late) == 4410
    change_table(slug, closed=False)
    assert join(slug, cookie=mei.cookie).snapshot["you"]["stack"] == 100_000


@pytest.mark.parametrize("cookie", [None, "guest=", "guest=made-up", "guest=house:steady", '";=;'])
def test_without_a_guests_cookie_a_socket_can_only_watch(shared, join, cookie):
    watcher = join(shared, cookie=cookie)
    assert watcher.heard[0]["you"] == {"seat": None}
    assert watcher.ask("sit", seat=1)["code"] == "no_guest"
    assert watcher.sync()["seats"] == []


@pytest.mark.parametrize(
    "odd",
    [
        {"query": "?%ff=%00"},
        {"cookie": "guest=\xff\xfe"},
        {"extra": "Accept-Language: \xff;q=x,,\r\n"},
        {"extra": "Content-Type: ;charset*=\xff'\xff'%ff;charset=\xff\r\n"},
        {"extra": "Content-Type: text/plain; name*=nope'en'%41\r\n"},
    ],
    ids=ascii,
)
@pytest.mark.house("embedded")
def test_an_odd_handshake_from_our_own_page_still_opens(server, shared, odd):
    with handshake(server, shared, **odd) as peer:
        assert peer.recv(12) == b"HTTP/1.1 101"


def test_a_command_sent_before_the_snapshot_is_answered_after_it(server, shared):
    with knock(server, f"/ws/tables/{shared}/", server.url) as eager:
        eager.send("?")
        first = eager.recv(20)
        assert first.startswith('[{"type":"snapshot"')
        assert "bad_message" in first or "bad_message" in eager.recv(20)


def test_a_socket_that_opens_just_as_the_last_one_closes_still_gets_a_dealer(server, shared):
    for _ in range(50):
        peer, read = handshake(server, shared), b""
        while b"snapshot" not in read:
            read += peer.recv(4096) or pytest.fail(f"Closed after {read}")
        vanish(peer)


def test_sockets_that_vanish_at_any_moment_disturb_nobody_and_leave_no_ghosts(server, join):
    slug = server.open_table()
    mei, ana = join(slug, "Mei", seat=1), join(slug, "Ana", seat=2)
    cookies = ["", ana.cookie, guest_cookie(server, "Bo")]
    ana.close()
    for number in range(36):
        peer = handshake(server, slug, cookies[number % 3])
        wanted, read = [b"", b"101", b"snapshot", b"snapshot"][number % 4], b""
        while wanted not in read:
            read += peer.recv(4096) or pytest.fail(f"Closed after {read}")
        sent = mei.send("bet", hand=1, bets={"tie": 100 * (number + 1)})
        if number % 4 == 3:
            peer.sendall(b"\x88\x80\0\0\0\0" if number % 8 == 3 else b"\x81\xfe\x01")
        vanish(peer)
        assert mei.answer(sent)["type"] == "ok"

    def all_gone():
        snapshot = mei.sync()
        return snapshot["watchers"] == 0 and snapshot["seats"][1]["away"]

    eventually(all_gone)


def test_a_screen_only_watches_even_in_a_guests_browser(server, join):
    slug = server.open_table()
    mei = join(slug, "Mei", seat=1)
    screen = join(f"{slug}/screen", cookie=mei.cookie)
    assert screen.snapshot["you"] == {"seat": None}
    assert screen.ask("leave")["code"] == "no_guest"
    mei.close()
    assert screen.next("seat")["guest"]["away"]
