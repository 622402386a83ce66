import asyncio
import json
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count

import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.faults.guests import play_a_hand
from tests.rig.client import guest_cookie
from tests.rig.server import eventually

MIB = 2**20
CROWD = 1000


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss


class Deaf:
    """A socket that reads nothing after its handshake."""

    def __init__(self, server, slug, cookie=""):
        self.server, self.socket = server, socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.socket.settimeout(20)
        self.socket.connect(("127.0.0.1", server.port))
        self.address = self.socket.getsockname()
        self.socket.sendall(
            f"GET /ws/tables/{slug}/ HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
            f"Origin: {server.url}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
            f"Cookie: {cookie}\r\n\r\n".encode()
        )
        assert self.socket.recv(12) == b"HTTP/1.1 101"
        self.socket.settimeout(0.1)

    def close(self):
        self.socket.close()

    def sync(self, times=1):
        command = b'{"type": "sync", "id": "1"}'
        # A text frame, with a mask of noughts.
        frame = bytes([0x81, 0x80 | len(command), 0, 0, 0, 0]) + command
        with suppress(OSError):
            self.socket.sendall(frame * times)


def still_held(server, clients):
    """Those whose connections the server's process has not let go."""
    peers = {one.raddr for one in psutil.Process(server.process.pid).net_connections("tcp4")}
    return [client for client in clients if client.address in peers]


def make_snapshots_large(house, server, slug):
    """With the longest lines of chat, so that the kernel's own buffers fill in seconds."""
    for _ in range(6):
        talker = house.connect(server, slug, guest_cookie(server, "Talker"))
        for _ in range(5):
            talker.do("chat", text=("𠮷" + "\U0001d167" * 4) * 200)
        talker.close()


@pytest.mark.house("embedded")
def test_clients_that_stop_reading_are_dropped_and_the_others_play_on(house, east):
    slug = house.table()
    make_snapshots_large(house, east, slug)
    mei, mover = house.seat(east, slug, 1), house.connect(east, slug, guest_cookie(east, "Mover"))
    play_a_hand(mei)
    before, logged = memory(east), len(east.output)

    with ExitStack() as stack:
        silent, *talking, flooding = clients = [
            stack.enter_context(closing(Deaf(east, slug, cookie)))
            for cookie in (mover.cookie, "", "", "", "", "")
        ]
        deadline = time.monotonic() + 60
        for step in count():
            if not (held := still_held(east, clients)) or time.monotonic() > deadline:
                break
            if silent in held:
                # Each of a guest's sockets is sent a snapshot when they change seats.
                mover.do("sit", seat=2 + step % 2)
            for client in talking:
                client.sync()
            flooding.sync(times=100)
            if step % 10 == 0:
                assert mei.bet(2) == "ok"
            # A ping would find them out too, but only after half a minute and far more than this.
            assert memory(east) - before < 40 * MIB
            time.sleep(0.04)
        assert not held, [clients.index(client) for client in held]

    mover.do("leave")
    play_a_hand(mei)
    assert "Traceback" not in east.output[logged:]


async def come(server, slug, first_is_in):
    """If a busy server gives up on its handshake, it waits and tries again as a browser does."""
    address = f"ws://127.0.0.1:{server.port}/ws/tables/{slug}/"
    patient = {"open_timeout": None, "ping_interval": None, "max_queue": None}
    wait = 0.25
    while True:
        with suppress(ConnectionClosed, InvalidHandshake, ConnectionResetError):
            client = await connect(address, origin=server.url, proxy=None, **patient)
            assert json.loads(await client.recv())[0]["table"]["slug"] == slug
            first_is_in.set()
            return client
        await asyncio.sleep(wait * random.uniform(0.5, 1))
        wait = min(wait * 2, 3)


async def stampede(server, slugs, first_is_in):
    """The server's memory with the whole crowd in. Then their connections are all cut."""
    async with asyncio.timeout(180):
        crowd = await asyncio.gather(
            *(come(server, slugs[number % len(slugs)], first_is_in) for number in range(CROWD))
        )
    weight = memory(server)
    for client in crowd:
        client.transport.abort()
    await asyncio.gather(*(client.wait_closed() for client in crowd))
    return weight


def play_through_a_stampede(guest, server, slugs):
    first_is_in = threading.Event()
    with ThreadPoolExecutor() as pool:
        weight = pool.submit(asyncio.run, stampede(server, slugs, first_is_in))
        weight.add_done_callback(lambda _: first_is_in.set())
        first_is_in.wait()
        play_a_hand(guest)
        return weight.result()


def test_a_thousand_clients_reconnect_at_once_and_the_others_play_on(house, east):
    slugs = house.tables(4)
    mei = house.seat(east, slugs[0])
    play_a_hand(mei)
    # For the crowd's own ends of its sockets. The server must see to its own.
    most = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1]
    psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (most, most))
    before, logged = memory(east), len(east.output)

    first, second, third = (play_through_a_stampede(mei, east, slugs) for _ in range(3))

    # A crowd weighs about 25 MiB. The second or the third may come in while the last is still
    # being let go, but only a leak would add much both times.
    assert third - before < 100 * MIB
    assert min(second - first, third - second) < 10 * MIB
    assert mei.all("error") == []
    tables = ", ".join(str(house.number_of(slug)) for slug in slugs)
    present = f"SELECT count(*) FROM table_presence WHERE table_id IN ({tables})"
    eventually(lambda: house.sql(present) == [(1,)], 60)
    play_a_hand(mei)
    assert "Traceback" not in east.output[logged:]
