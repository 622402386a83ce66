"""Uvicorn, for `serve --server uvicorn`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from socket import socket
from types import FrameType
from typing import Any, Final

from uvicorn import Config, Server
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from casino import servers
from casino.servers.framing import framed

TICK_SECONDS: Final = 0.5
TICKS_A_REAPING: Final = 4
LONGEST_HEAD_BYTES: Final = 64 * 1024


class _Pages(HttpToolsProtocol):
    """Uvicorn would store an address or a header of any length."""

    _head_bytes: int | None = None

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > LONGEST_HEAD_BYTES:
                self.send_400_response("The request's address or headers are too long.")


class _Socket(WebSocketsSansIOProtocol):
    _failed = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(servers.MOST_UNREAD_BYTES)
        self.ping_interval, self.close_timeout = servers.ping_seconds(), servers.STOP_SECONDS

    async def send(self, message: Any) -> None:
        text = message.get("text")
        if text and self.handshake_complete and not self.close_sent:
            if not self.transport.is_closing():
                self.transport.write(framed(text))
            return
        await super().send(message)
        if message["type"] == "websocket.accept":
            # The handshake would otherwise be kept for the life of the socket.
            self.scope["headers"].clear()  # type: ignore[attr-defined]
            self.request.headers.clear()
            self.response.headers.clear()

    def data_received(self, data: bytes) -> None:
        if not self._failed:
            super().data_received(data)

    def handle_parser_exception(self) -> None:
        """Uvicorn would hang up on a peer that is still sending, and the reset loses the code."""
        if self.close_sent or not self.handshake_complete:
            self.transport.close()
            return
        self._failed = self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1006})
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_timer = self.loop.call_later(self.close_timeout, self.transport.close)
        self.loop.call_soon(self._stop_writing)

    def _stop_writing(self) -> None:
        if not self.transport.is_closing():
            with suppress(OSError):
                self.transport.write_eof()

    def pause_writing(self) -> None:
        """Uvicorn would make `send` wait, and with it everyone else at the table."""
        self.transport.abort()


class _Uvicorn(Server):
    def __init__(
        self,
        config: Config,
        door: servers.Door | None,
        started: Callable[[], None],
        stopping: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(config)
        self._door, self._started, self._stopping = door, started, stopping
        self._adopting: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket] | None = None) -> None:
        self._started()
        await super().startup(sockets)
        if self._door:
            self._door.open(self._adopt)

    def _adopt(self, connection: socket) -> None:
        task = asyncio.create_task(self._serve_one(connection))
        self._adopting.add(task)
        task.add_done_callback(self._adopting.discard)

    async def _serve_one(self, connection: socket) -> None:
        pages = partial(_Pages, self.config, self.server_state, self.lifespan.state)
        try:
            await asyncio.get_running_loop().connect_accepted_socket(pages, connection)
        except OSError:
            connection.close()

    async def main_loop(self) -> None:
        """Uvicorn closes a socket only once the peer has read everything, which may be never."""
        closing: list[_Socket] = []
        for tick in count():
            if await self.on_tick(0):
                return
            if tick % TICKS_A_REAPING == 0:
                for one in self.server_state.connections.intersection(closing):
                    one.transport.abort()
                sockets = (one for one in self.server_state.connections if isinstance(one, _Socket))
                closing = [one for one in sockets if one.transport.is_closing()]
            await asyncio.sleep(TICK_SECONDS)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Uvicorn's own raises the signal again afterwards, which makes the exit a failure."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        if self._door:
            self._door.close()
        await self._stopping()
        logging.disable()  # Libraries report being cut short as a fault.
        await super().shutdown(sockets)


def _is_ours(record: logging.LogRecord) -> bool:
    """A client's malformed text is no fault of the host's."""
    return not (record.exc_info and record.exc_info[0] is UnicodeDecodeError)


def run(
    application: Any,
    listener: socket | servers.Door,
    started: Callable[[], None],
    stopping: Callable[[], Awaitable[None]],
) -> None:
    config = Config(
        application,
        interface="asgi3",
        lifespan="off",
        http=_Pages,
        ws=_Socket,
        ws_max_size=servers.LARGEST_FRAME_BYTES,
        ws_ping_timeout=servers.PONG_SECONDS,
        ws_per_message_deflate=False,
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level=logging.ERROR,
        timeout_graceful_shutdown=servers.STOP_SECONDS,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_ours)
    if isinstance(listener, socket):
        _Uvicorn(config, None, started, stopping).run([listener])
    else:
        _Uvicorn(config, listener, started, stopping).run([])
