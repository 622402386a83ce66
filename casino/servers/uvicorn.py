"""Uvicorn, for `serve --server uvicorn`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from itertools import count
from socket import socket
from types import FrameType
from typing import Any, Final

from uvicorn import Config, Server
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from casino import servers
from casino.servers.framing import framed

TICK_SECONDS: Final = 0.5
TICKS_A_REAPING: Final = 4


class _Socket(WebSocketsSansIOProtocol):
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

    def pause_writing(self) -> None:
        """Uvicorn would make `send` wait, and with it everyone else at the table."""
        self.transport.abort()


class _Uvicorn(Server):
    def __init__(
        self, config: Config, started: Callable[[], None], stopping: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(config)
        self._started, self._stopping = started, stopping

    async def startup(self, sockets: list[socket] | None = None) -> None:
        self._started()
        await super().startup(sockets)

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
        await self._stopping()
        logging.disable()  # Libraries report being cut short as a fault.
        await super().shutdown(sockets)


def _is_ours(record: logging.LogRecord) -> bool:
    """A client's malformed text is no fault of the host's."""
    return not (record.exc_info and record.exc_info[0] is UnicodeDecodeError)


def run(
    application: Any,
    listener: socket,
    started: Callable[[], None],
    stopping: Callable[[], Awaitable[None]],
) -> None:
    config = Config(
        application,
        interface="asgi3",
        lifespan="off",
        ws=_Socket,
        ws_max_size=servers.LARGEST_FRAME_BYTES,
        ws_ping_timeout=servers.PONG_SECONDS,
        ws_per_message_deflate=False,
        proxy_headers=False,
        access_log=False,
        log_config=None,
        log_level=logging.ERROR,
        timeout_graceful_shutdown=servers.STOP_SECONDS,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_ours)
    _Uvicorn(config, started, stopping).run([listener])
