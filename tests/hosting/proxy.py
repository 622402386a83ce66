"""An HTTPS tunnel on loopback: TLS ends here, and the server sees plain HTTP."""

import asyncio
import re
import ssl
import threading
from contextlib import suppress

import trustme


class TlsProxy:
    """Forwards to `upstream`, a port. With `rewrite_host` it names that port in Host, as nginx
    does unless told otherwise. It reads one request's head for each connection."""

    def __init__(self, name):
        self.upstream, self.rewrite_host = None, False
        authority = trustme.CA()
        self.trust = ssl.create_default_context()
        authority.configure_trust(self.trust)
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name, "127.0.0.1").configure_cert(self._tls)
        # websockets' client reads and writes in two threads, and a ticket could meet its request.
        self._tls.num_tickets = 0
        self._listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        self._thread.start()
        assert self._listening.wait(20)
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(20)

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._forward, "127.0.0.1", 0, ssl=self._tls)
        self.port = listener.sockets[0].getsockname()[1]
        self._listening.set()
        await self._stop.wait()
        listener.close()

    async def _forward(self, from_guest, to_guest):
        head = await from_guest.readuntil(b"\r\n\r\n")
        if self.rewrite_host:
            head = re.sub(rb"(?im)^host:[^\r]*", b"Host: 127.0.0.1:%d" % self.upstream, head)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.upstream)
        to_server.write(head)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(_pipe(from_guest, to_server), _pipe(from_server, to_guest))


async def _pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()
