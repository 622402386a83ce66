"""Uvicorn, for `serve --server uvicorn`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from socket import socket
from types import FrameType
from typing import Any

from uvicorn import Config, Server
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from casino import servers


class _Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(servers.MOST_UNREAD_BYTES)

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
        ws_ping_interval=servers.PING_SECONDS,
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
