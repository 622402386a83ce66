"""The network between a browser and the server: a loopback proxy that can stall, die or be cut."""

import asyncio
import re
import threading
from contextlib import suppress
from dataclasses import dataclass

CLOSE_FRAME = 0x88
REQUEST = re.compile(rb"[A-Z]+ (/\S*) HTTP/")
# A proxy's two ways to fail, for `Line.answers`. The browser remembers the second.
BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n"
LASTING_404 = b"HTTP/1.1 404 Not Found\r\nCache-Control: max-age=9999\r\nContent-Length: 0\r\n\r\n"


def _matching(by_pattern, address):
    return [value for pattern, value in by_pattern.copy().items() if re.search(pattern, address)]


@dataclass(eq=False)
class _Link:
    guest: asyncio.StreamWriter
    server: asyncio.StreamWriter
    is_socket: bool
    dead: bool = False
    held: list[bytes] | None = None


class Line:
    """Forwards to `server`, which may be changed. `received` counts bytes sent to the browser.

    `requests` lists the addresses asked for. One that matches a pattern in `delays` waits so many
    seconds, and one in `answers` gets those bytes in the server's stead. Unlike a route in
    Playwright, these leave the browser's cache on.
    """

    def __init__(self, server):
        self.server, self.received = server, 0
        self.requests, self.delays, self.answers = [], {}, {}
        self._links, self._down = set(), False
        self._listening, self._answered = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        self._thread.start()
        assert self._listening.wait(20)
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(20)

    def stall(self):
        """Hold up sockets' frames, both ways, until `mend`."""
        self._do(self._flowing.clear)

    def die(self):
        """Open sockets go on looking open and carry nothing, as after a phone's sleep."""
        self._do(self._die)

    def hold(self):
        """Open sockets carry nothing, but what the browser sends on them is kept for `deliver`."""
        self._do(self._hold)

    def deliver(self):
        """What was held reaches the server after all, and this returns once it is answered."""
        self._do(self._deliver)
        assert self._answered.wait(20)

    def cut(self):
        """Close every connection, and refuse new ones until `mend`."""
        self._down = True
        self._do(self._cut)

    def mend(self):
        self._down = False
        self._do(self._flowing.set)

    def _do(self, act):
        async def in_the_loop():
            act()

        asyncio.run_coroutine_threadsafe(in_the_loop(), self._loop).result(20)

    def _die(self):
        for link in self._links:
            link.dead = link.is_socket

    def _hold(self):
        self._die()
        for link in self._links:
            link.held = [] if link.is_socket else None

    def _deliver(self):
        for link in self._links:
            if link.held:
                # Without the browser's own close, which would end the socket before any answer.
                link.server.write(b"".join(data for data in link.held if data[0] != CLOSE_FRAME))

    def _cut(self):
        for link in self._links:
            link.dead = True
            link.guest.close()
            link.server.close()

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        self._stop, self._flowing = asyncio.Event(), asyncio.Event()
        self._flowing.set()
        listener = await asyncio.start_server(self._forward, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        self._listening.set()
        await self._stop.wait()
        listener.close()
        self._cut()

    async def _forward(self, from_guest, to_guest):
        with suppress(asyncio.CancelledError, asyncio.IncompleteReadError, OSError):
            head = await from_guest.readuntil(b"\r\n\r\n")
            if not self._down:
                from_server, to_server = await asyncio.open_connection(
                    "127.0.0.1", self.server.port
                )
                link = _Link(to_guest, to_server, is_socket=head.startswith(b"GET /ws/"))
                self._links.add(link)
                if await self._lets_through(link, head):
                    to_server.write(head)
                await asyncio.gather(
                    self._pipe(link, from_guest, to_server), self._pipe(link, from_server, to_guest)
                )
        to_guest.close()

    async def _lets_through(self, link, data):
        if not (request := REQUEST.match(data)):
            return True
        self.requests.append(address := request[1].decode())
        for seconds in _matching(self.delays, address):
            await asyncio.sleep(seconds)
        for answer in _matching(self.answers, address):
            link.guest.write(answer)
            return False
        return True

    async def _pipe(self, link, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if link.is_socket:
                    await self._flowing.wait()
                elif writer is link.server and not await self._lets_through(link, data):
                    continue
                if not link.dead:
                    self.received += len(data) if writer is link.guest else 0
                    writer.write(data)
                elif link.held is not None and writer is link.server:
                    link.held.append(data)
                elif link.held and re.search(rb'"type":"(ok|error)"', data):
                    self._answered.set()
        if not link.dead:
            writer.close()
