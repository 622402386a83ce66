"""The network between a browser and the server: a loopback proxy that can stall, die or be cut."""

import asyncio
import threading
from contextlib import suppress
from dataclasses import dataclass


@dataclass(eq=False)
class _Link:
    guest: asyncio.StreamWriter
    server: asyncio.StreamWriter
    is_socket: bool
    dead: bool = False


class Line:
    """Forwards to `server`, which may be changed. `received` counts bytes sent to the browser."""

    def __init__(self, server):
        self.server, self.received = server, 0
        self._links, self._down = set(), False
        self._listening = threading.Event()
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
                to_server.write(head)
                await asyncio.gather(
                    self._pipe(link, from_guest, to_server), self._pipe(link, from_server, to_guest)
                )
        to_guest.close()

    async def _pipe(self, link, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if link.is_socket:
                    await self._flowing.wait()
                if not link.dead:
                    self.received += len(data) if writer is link.guest else 0
                    writer.write(data)
        if not link.dead:
            writer.close()
