"""Daphne, the default server."""

import asyncio
import logging
import math
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from socket import socket
from typing import Any, Final

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server, reactor, twisted_loop
from twisted.internet.defer import Deferred

from casino import servers
from casino.middleware import body_limit
from casino.servers.daphne_socket import Socket
from casino.servers.inbox import Inbox
from casino.servers.turnstile import Turnstile
from table.live.wire import line

ASGI_VERSION: Final = {"version": "3.0"}


class _Request(WebRequest):  # type: ignore[misc]
    """Daphne stores a whole body before it asks us, so `body_limit` would answer too late."""

    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # The request itself learns its path only with the last of its body.
        self._limit = body_limit.limit_at(self.channel._path.partition(b"?")[0].decode("latin-1"))
        if length and length > self._limit.most:
            self.requestHeaders.removeHeader(b"expect")  # Or Twisted would ask for the body.
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if not self._refused:
            super().handleContentChunk(data)
            if self.content.tell() > self._limit.most:
                self._refuse()

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
        else:
            # Twisted then sees no body. It would parse a form, on the loop, that nobody reads.
            self.content.seek(0)
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        self._refused = True
        self.content.truncate(0)
        headers = (b"%s: %s" % header for header in self._limit.headers)
        lines = [b"HTTP/1.1 413 Content Too Large", *headers, b"", self._limit.refusal]
        self.transport.write(b"\r\n".join(lines))
        reactor.callLater(body_limit.LINGER_SECONDS, self.transport.abortConnection)


class _Pages(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory = _Request
        return channel


class _Daphne(Server):  # type: ignore[misc]
    def __init__(
        self,
        application: Any,
        listener: socket | servers.Door,
        started: Callable[[], None],
        stopping: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(
            application,
            endpoints=["It insists on one, though the port is open already."],
            ping_interval=math.inf,
            ping_timeout=servers.PONG_SECONDS,
            websocket_timeout=-1,
            websocket_handshake_timeout=servers.PONG_SECONDS,
            websocket_max_message_size=servers.LARGEST_FRAME_BYTES,
            websocket_max_frame_size=servers.LARGEST_FRAME_BYTES,
            ready_callable=self._listen,
            server_name="",
        )
        self.endpoints: list[str] = []
        self._listener, self._started, self._stopping = listener, started, stopping

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] != "websocket":
            return super().create_application(protocol, scope)
        scope |= {"asgi": ASGI_VERSION, "extensions": {line.EXTENSION: protocol}}
        inbox = Inbox()
        consumer = self.application(scope, inbox.get, partial(self.handle_reply, protocol))
        self.connections[protocol]["application_instance"] = twisted_loop.create_task(consumer)
        return inbox

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        text = message.get("text")
        if text and protocol.state == protocol.STATE_OPEN:
            protocol.send_text(text)
        else:
            await super().handle_reply(protocol, message)

    def _listen(self) -> None:
        self.ws_factory.protocol = Socket
        # Daphne's own ping spares any peer that talks, even one that never reads. Autobahn's
        # does not.
        self.ws_factory.setProtocolOptions(
            autoPingRestartOnAnyTraffic=False,
            closeHandshakeTimeout=servers.STOP_SECONDS,
        )
        # Autobahn would copy every option to each socket, and lay them all out for its log.
        for option in Socket.CONFIG_ATTRS:
            value = getattr(self.ws_factory, option)
            setattr(Socket, option, staticmethod(value) if callable(value) else value)
        Socket.CONFIG_ATTRS = ()
        listener = self._listener
        pages: Any = _Pages(self)
        if servers.MOST_SELECTED:
            pages = Turnstile(pages, servers.MOST_SELECTED)
        twisted_loop.call_soon(self._started)
        if isinstance(listener, socket):
            listener.setblocking(False)
            port = reactor.adoptStreamPort(listener.fileno(), listener.family, pages)
            listener.close()
            self._stop_listening = port.stopListening
        else:
            pages.doStart()
            twisted_loop.call_soon(listener.open, partial(_adopt, pages))
            self._stop_listening = listener.close

    def kill_all_applications(self) -> Deferred[None]:
        """Called on a signal. The reactor goes on until this is done."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        self._stop_listening()
        await self._stopping()
        applications = (one.get("application_instance") for one in self.connections.values())
        if unfinished := set(filter(None, applications)):
            await asyncio.wait(unfinished, timeout=servers.STOP_SECONDS)


def _adopt(pages: _Pages, connection: socket) -> None:
    """Twisted makes its own copy, unless the peer has gone already."""
    with connection, suppress(OSError):
        reactor.adoptStreamConnection(connection.fileno(), connection.family, pages)


def run(
    application: Any,
    listener: socket | servers.Door,
    started: Callable[[], None],
    stopping: Callable[[], Awaitable[None]],
) -> None:
    # Twisted times its pings by the wall clock, which can jump.
    reactor.seconds = time.monotonic
    # Twisted would go on ignoring it in a shell's background job, where uvicorn and workers stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _Daphne(application, listener, started, stopping).run()
    twisted_loop.run_until_complete(_end_tasks())


async def _end_tasks() -> None:
    logging.disable()  # Libraries report being cut short as a fault.
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=servers.STOP_SECONDS)
