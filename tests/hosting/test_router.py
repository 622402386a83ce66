"""The supervisor's router, in this process, with lines that no worker is reading."""

import asyncio
import os
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from casino.workers import line, placement, router
from tests.rig.wires import lose_time, until

pytestmark = [
    pytest.mark.skipif(os.name == "nt", reason="workers need POSIX"),
    pytest.mark.house("embedded"),
    pytest.mark.server("daphne"),
]

SLUGS = [f"table-{number}" for number in range(2000)]


class Lobby:
    def __init__(self, ending):
        self.ending, self.router = ending, ending.enter_context(closing(router.Router()))
        self.listener = ending.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.lines, self._far_ends, self._given = {}, {}, {}
        for number in (1, 2, 3):
            ends = (ending.enter_context(closing(end)) for end in line.pair())
            self.lines[number], self._far_ends[number] = ends
        self.router.serve_with(self.lines)

    def call(self, request=b""):
        client = self.ending.enter_context(socket.create_connection(self.listener.getsockname()))
        client.sendall(request)
        return client

    def given(self):
        """Each client's address, with its worker and the connection that the worker has."""
        for number, end in self._far_ends.items():
            for one in end.receive():
                if isinstance(one, socket.socket):
                    self._given[one.getpeername()] = number, self.ending.enter_context(one)
        return self._given

    async def worker_of(self, client):
        await until(lambda: client.getsockname() in self.given())
        return self._given[client.getsockname()][0]


def in_a_lobby(play):
    async def run():
        with ExitStack() as ending:
            lobby = Lobby(ending)
            accepting = asyncio.create_task(lobby.router.accept_from(lobby.listener))
            await asyncio.wait_for(play(lobby), 30)
            accepting.cancel()
            await asyncio.wait([accepting])

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


def socket_of(slug, ending=""):
    return f"GET /ws/tables/{slug}/{ending} HTTP/1.1\r\nHost: table\r\n\r\n".encode()


@pytest.mark.parametrize("count", [2, 4, 7])
def test_tables_are_spread_evenly_and_a_worker_that_goes_moves_only_its_own(count):
    workers = range(1, count + 1)
    homes = {slug: placement.home(slug, workers) for slug in SLUGS}
    shares = Counter(homes.values())
    assert max(shares.values()) < 1.15 * len(SLUGS) / count
    moved = {slug for slug in SLUGS if placement.home(slug, workers[1:]) != homes[slug]}
    assert moved == {slug for slug in SLUGS if homes[slug] == 1}
    assert {placement.home(slug, workers[1:]) for slug in moved} == set(workers[1:])


def test_a_tables_sockets_go_to_its_home_unread_and_pages_to_each_worker_in_turn():
    async def play(lobby):
        for slug in (*SLUGS[:8], "x" * 50):
            for request in (socket_of(slug), socket_of(slug, "screen/?a=b")):
                client = lobby.call(request)
                assert await lobby.worker_of(client) == placement.home(slug, [1, 2, 3])
                assert lobby.given()[client.getsockname()][1].recv(1000) == request
        others = (b"GET /tables/main/ HTTP/1.1\r\n", b"GET /ws/tab", b"\xff" * 100) * 2
        workers = [await lobby.worker_of(lobby.call(request)) for request in others]
        assert sorted(workers) == [1, 1, 2, 2, 3, 3]

    in_a_lobby(play)


def test_silent_clients_hold_a_few_slots_for_a_while_and_keep_nobody_waiting(monkeypatch):
    monkeypatch.setattr(router, "SLOTS", 4)
    monkeypatch.setattr(router, "SPEAKS_WITHIN_SECONDS", 10)

    async def play(lobby):
        *silent, slow = (lobby.call() for _ in range(10))
        await lobby.worker_of(lobby.call(socket_of("main")))
        assert [one.getsockname() in lobby.given() for one in silent] == [True] * 7 + [False] * 2
        slow.sendall(socket_of("main"))
        assert await lobby.worker_of(slow) == placement.home("main", [1, 2, 3])
        lose_time(10)
        await lobby.worker_of(silent[-1])

    in_a_lobby(play)


def test_a_socket_waits_for_room_at_its_home_while_pages_go_round():
    async def play(lobby):
        home = placement.home("main", [1, 2, 3])
        while lobby.lines[home].send(line.Pulse(leaving=False)):
            pass
        guest, *readers = (lobby.call(r) for r in (socket_of("main"), *[b"GET / "] * 3))
        await asyncio.sleep(5 * router.RETRY_SECONDS)
        assert home not in [await lobby.worker_of(one) for one in readers]
        assert await lobby.worker_of(guest) == home

    in_a_lobby(play)


def test_with_no_worker_a_few_callers_wait_here_and_the_rest_in_the_kernel(monkeypatch):
    monkeypatch.setattr(router, "SLOTS", 4)

    async def play(lobby):
        lobby.router.serve_with({})
        callers = [lobby.call(socket_of(slug)) for slug in SLUGS[:20]]
        await until(lambda: len(lobby.router._waiting) >= 4)
        await asyncio.sleep(5 * router.RETRY_SECONDS)
        assert len(lobby.router._waiting) <= 8
        lobby.router.serve_with({2: lobby.lines[2]})
        assert {await lobby.worker_of(one) for one in callers} == {2}

    in_a_lobby(play)
