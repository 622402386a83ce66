"""Keeps Daphne's connections below what its loop can watch, where that has a limit."""

import logging
from typing import Any, Final

from daphne.server import reactor
from twisted.internet.protocol import Factory, Protocol

logger = logging.getLogger(__name__)

# Twisted does not count the loop's own sockets, those to Redis, or one that it has paused.
KEPT_FOR_THE_HOUSE: Final = 12
KEPT_FOR_REFUSALS: Final = 20
REFUSAL_SECONDS: Final = 2
REASON: Final = b"The house is full. This page will try again by itself.\n"
REFUSAL: Final = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\n"
    b"Content-Length: %d\r\nRetry-After: 10\r\nRefresh: 10\r\nConnection: close\r\n\r\n%s"
) % (len(REASON), REASON)


class _Refusal(Protocol):
    def connectionMade(self) -> None:
        """Hanging up with the request unread would reset the connection, and lose the answer."""
        transport: Any = self.transport
        transport.write(REFUSAL)
        reactor.callLater(REFUSAL_SECONDS, transport.abortConnection)


class Turnstile(Factory):
    def __init__(self, pages: Any, most_selected: int) -> None:
        self._pages = pages
        self._room = most_selected - KEPT_FOR_THE_HOUSE

    def doStart(self) -> None:
        self._pages.doStart()

    def doStop(self) -> None:
        self._pages.doStop()

    def buildProtocol(self, addr: Any) -> Any:
        watched = len({*reactor.getReaders(), *reactor.getWriters()})
        if watched < self._room - KEPT_FOR_REFUSALS:
            return self._pages.buildProtocol(addr)
        logger.warning(
            "Guests are being turned away: on Windows, Daphne holds about %d connections. "
            "Start the house with --server uvicorn for more.",
            self._room - KEPT_FOR_REFUSALS,
        )
        # Given None, Twisted hangs up.
        return _Refusal() if watched < self._room else None
