"""What a full house does with a connection before any server has it."""

import asyncio
import socket
from contextlib import ExitStack, asynccontextmanager
from http.client import parse_headers
from io import BytesIO
from types import SimpleNamespace

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from casino.pages.knocks import Knocks
from casino.servers import porter
from casino.servers.porter import Porter
from table.live.crowds.usher import Usher
from table.live.wire.protocol import Close
from tests.rig.wires import in_a_house, lose_time, until

pytestmark = [pytest.mark.usefixtures("east"), pytest.mark.server("daphne")]


def page(path="/tables/east/", cookie="", method="GET", more=""):
    return f"{method} {path} HTTP/1.1\r\nHost: table\r\nCookie: {cookie}\r\n{more}\r\n".encode()


def handshake(cookie=""):
    client = ClientProtocol(parse_uri("ws://table/ws/tables/east/"))
    request = client.connect()
    request.headers["Cookie"] = cookie
    client.send_request(request)
    return client, b"".join(client.data_to_send())


@asynccontextmanager
async def gate(house, *, full=True):
    usher, adopted = Usher(house), []
    usher.strain.has_room = lambda _: not full
    with ExitStack() as sockets:
        listener = sockets.enter_context(socket.create_server(("127.0.0.1", 0), backlog=100))

        def call(request):
            caller = sockets.enter_context(socket.create_connection(listener.getsockname()))
            caller.sendall(request)
            caller.setblocking(False)
            return caller

        door = Porter(listener, Knocks(usher))
        door.open(lambda connection: adopted.append(sockets.enter_context(connection)))
        yield SimpleNamespace(call=call, adopted=adopted, porter=door)
        door.close()


async def answer_to(caller):
    answer = b""
    while more := await asyncio.get_running_loop().sock_recv(caller, 65536):
        answer += more
    return answer


def test_a_crowds_sockets_are_told_4413_for_one_look_up_and_never_reach_the_server():
    async def play(house):
        find, asked = house.door._seats._find, []
        house.door._seats._find = lambda keys: asked.append(keys) or find(keys)
        async with gate(house) as door:
            crowd = [handshake(f"guest=secret-{number}") for number in range(50)]
            callers = [(client, door.call(request)) for client, request in crowd]
            for client, caller in callers:
                client.receive_data(await answer_to(caller))
                assert client.handshake_exc is None
                assert client.close_rcvd.code == Close.TOO_MANY_WATCHERS
            assert (door.adopted, len(asked), house.counts.turned_away) == ([], 1, {"socket": 50})

    in_a_house(play)


@pytest.mark.parametrize("path", ["/", "/tables/east/?from=qr", "/nights/gala/screen/"])
def test_so_is_a_newcomers_page_in_their_language_though_they_are_slow_to_ask(path):
    async def play(house):
        async with gate(house) as door:
            caller = door.call(b"")
            await until(lambda: door.porter._meetings)
            caller.sendall(page(path, more="Accept-Language: zh-hant\r\n"))
            answer = BytesIO(await answer_to(caller))
            assert (door.adopted, house.counts.turned_away) == ([], {"page": 1})
            return answer.readline(), parse_headers(answer), answer.read()

    status, headers, body = in_a_house(play)
    assert status.startswith(b"HTTP/1.1 503 ")
    assert (int(headers["content-length"]), headers["connection"]) == (len(body), "close")
    assert int(headers["refresh"]) >= 10
    assert b'lang="zh-hant"' in body


def test_seats_the_host_and_all_that_is_no_plain_knock_reach_the_server_unread(seated, host):
    requests = [
        *(handshake(cookie)[1] for cookie in (f"guest={seated}", host)),
        *(page(cookie=cookie) for cookie in (f"guest={seated}", host)),
        *map(page, ["/healthz", "/admin/login/", "/static/css/base.css", "/tables/east/move/1/"]),
        page("/ws/tables/east/"),
        page(method="POST"),
        page()[:-2],
        page() + page(),
        page(cookie="x" * porter.PEEK_BYTES),
        b"\xff\x00\r\n\r\n",
    ]

    async def play(house):
        async with gate(house) as door:
            for request in requests:
                door.call(request)
            await until(lambda: len(door.adopted) == len(requests))
            return [connection.recv(65536) for connection in door.adopted]

    assert sorted(in_a_house(play)) == sorted(requests)


@pytest.mark.parametrize("full", [False, True])
def test_a_silent_caller_reaches_the_server_and_waits_only_at_a_full_house(full):
    async def play(house):
        async with gate(house, full=full) as door:
            door.call(b"")
            await until(lambda: door.adopted or door.porter._meetings)
            assert bool(door.adopted) != full
            while not door.adopted:
                lose_time(porter.SPEAKS_WITHIN_SECONDS)
                await asyncio.sleep(0)

    in_a_house(play)


def test_after_each_group_the_loop_is_left_alone_for_twice_as_long_as_it_took(monkeypatch):
    monkeypatch.setattr(porter, "GROUP", 10)

    async def play(house):
        clock, met = SimpleNamespace(now=0.0), []

        async def slow_refusal(request):
            clock.now += 0.01
            met.append(request)
            return b"no"

        async def met_by(time):
            clock.now = max(clock.now, time)
            for _ in range(20):
                await asyncio.sleep(0)
            return len(met)

        asyncio.get_running_loop().time = lambda: clock.now
        async with gate(house) as door:
            door.porter._judge.refusal = slow_refusal
            for _ in range(30):
                door.call(page())
            return [await met_by(time) for time in (0, 0.29, 0.31, 0.6, 0.62)]

    assert in_a_house(play) == [10, 10, 20, 20, 30]
