"""A WebSocket on Daphne: read and written with as little of Twisted and Autobahn as will do."""

import logging
from functools import cache
from typing import Any, Final

from daphne.server import reactor, twisted_loop
from daphne.ws_protocol import WebSocketProtocol

from casino import servers
from casino.servers.framing import framed, unframed
from casino.servers.gathering import Gathering
from table.live.wire import line

logger = logging.getLogger(__name__)

READ_BYTES: Final = 64 * 1024


@cache
def _gathering(at_tick: line.AtTick) -> Gathering:
    return Gathering(twisted_loop, at_tick)


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """It is also the consumer's `Line`."""

    failedByMe: bool
    _listener: line.Listener | None = None
    _gathering: Gathering | None = None
    _gathered = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self.autoPingInterval = servers.ping_seconds()

    def onOpen(self) -> None:
        """Forget the handshake, and the HTTP channel that it came by, or each would stay."""
        self.transport.unregisterProducer()
        self.clean_headers.clear()
        self.http_headers.clear()
        self.http_request_data = self.http_response_data = b""
        self.application_deferred = self.send_queue = None  # Only Autobahn's `sendData` queues.
        self._descriptor = self.transport.fileno()

    def listen(self, listener: line.Listener, at_tick: line.AtTick) -> None:
        self._listener = listener
        if not servers.MOST_SELECTED:
            self._gathering = _gathering(at_tick)

    def _gather(self, *, wanted: bool) -> None:
        """A socket that sends what need not wait, such as a squeeze's bends, is read at once."""
        if (
            not self._gathering
            or wanted == self._gathered
            or self.transport not in reactor._readers
        ):
            return
        self._gathered = wanted
        if wanted:
            twisted_loop.remove_reader(self._descriptor)
            self._gathering.add(self._descriptor, self._read)
        else:
            self._gathering.remove(self._descriptor)
            twisted_loop.add_reader(self._descriptor, self._read)

    def connectionLost(self, reason: Any) -> None:
        if self._gathering and self._gathered:
            self._gathering.remove(self._descriptor)
        self._listener, self._gathering = None, None
        super().connectionLost(reason)

    def _read(self) -> None:
        """In place of Twisted's seven layers. They still see to a peer that has gone."""
        try:
            data = self.transport.socket.recv(READ_BYTES)
        except OSError:
            data = b""
        if not data:
            reactor._readOrWrite(self.transport, True)
            return
        try:
            self.dataReceived(data)
        except Exception:
            logger.exception("A socket's frame could not be handled")
            self.transport.abortConnection()

    def send_text(self, text: str) -> None:
        if self.state == self.STATE_OPEN:
            self.sendData(framed(text))

    def _fail_connection(self, code: int = 1001, reason: str = "") -> None:
        """Autobahn would hang up without saying why. It still does if the peer goes on too long."""
        if not self.failedByMe:
            self.failedByMe = True
            self.sendCloseFrame(code)
            self.transport.loseWriteConnection()

    def dataReceived(self, data: bytes) -> None:
        if self.failedByMe:
            return
        between_frames = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message
        )
        texts, rest = unframed(data) if between_frames else ([], data)
        for text in texts:
            taken = bool(self._listener and self.application_queue.empty() and self._listener(text))
            if not taken:
                self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
            self._gather(wanted=taken)
        if rest:
            super().dataReceived(rest)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Straight to the kernel. Twisted would queue it and ask the loop when it may write."""
        transport = self.transport
        unread = len(transport.dataBuffer) + transport._tempDataLen
        if unread > servers.MOST_UNREAD_BYTES:
            transport.abortConnection()
        elif transport.connected:
            try:
                sent = 0 if unread else transport.socket.send(data)
            except OSError:
                sent = 0  # It is full or the peer has gone, which Twisted then finds for itself.
            if sent != len(data):
                transport.write(data[sent:])
