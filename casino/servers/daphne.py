"""Daphne, the default server."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from socket import socket
from typing import Any

from daphne.server import Server, reactor, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

from casino import servers
from casino.servers.framing import framed


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def onOpen(self) -> None:
        """Forget the handshake, and the HTTP channel that it came by, or each would stay."""
        self.transport.unregisterProducer()
        self.clean_headers.clear()
        self.http_headers.clear()
        self.http_request_data = self.http_response_data = b""

    def send_at_once(self, text: str) -> None:
        """Straight to the kernel. Twisted would queue it and ask the loop when it may write."""
        transport, frame = self.transport, framed(text)
        unread = len(transport.dataBuffer) + transport._tempDataLen
        if unread > servers.MOST_UNREAD_BYTES:
            transport.abortConnection()
            return
        sent = 0 if unread else transport.writeSomeData(frame)
        if sent != len(frame):
            # It returns an error if the peer has gone, which Twisted then finds for itself.
            transport.write(frame[sent:] if isinstance(sent, int) else frame)

    def onPing(self, payload: bytes) -> None:
        """Pongs pile up too, for a peer that pings and never reads."""
        if self.transport._tempDataLen > servers.MOST_UNREAD_BYTES:
            self.transport.abortConnection()
        else:
            super().onPing(payload)


class _Daphne(Server):  # type: ignore[misc]
    def __init__(
        self,
        application: Any,
        listener: socket,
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
        )
        self.endpoints: list[str] = []
        self._listener, self._started, self._stopping = listener, started, stopping

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        text = message.get("text")
        if text and protocol.state == protocol.STATE_OPEN:
            protocol.send_at_once(text)
        else:
            await super().handle_reply(protocol, message)

    def _listen(self) -> None:
        self.ws_factory.protocol = _Socket
        # Daphne's own ping spares any peer that talks, even one that never reads. Autobahn's
        # does not.
        self.ws_factory.setProtocolOptions(
            autoPingInterval=servers.PING_SECONDS,
            autoPingRestartOnAnyTraffic=False,
            closeHandshakeTimeout=servers.STOP_SECONDS,
        )
        listener = self._listener
        listener.setblocking(False)
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        listener.close()
        twisted_loop.call_soon(self._started)

    def kill_all_applications(self) -> Deferred[None]:
        """Called on a signal. The reactor goes on until this is done."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        self._port.stopListening()
        await self._stopping()
        applications = (one.get("application_instance") for one in self.connections.values())
        if unfinished := set(filter(None, applications)):
            await asyncio.wait(unfinished, timeout=servers.STOP_SECONDS)


def run(
    application: Any,
    listener: socket,
    started: Callable[[], None],
    stopping: Callable[[], Awaitable[None]],
) -> None:
    # Twisted times its pings by the wall clock, which can jump.
    reactor.seconds = time.monotonic
    _Daphne(application, listener, started, stopping).run()
    twisted_loop.run_until_complete(_end_tasks())


async def _end_tasks() -> None:
    logging.disable()  # Libraries report being cut short as a fault.
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=servers.STOP_SECONDS)
