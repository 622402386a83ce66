"""Meets each connection before the server does, so that a full house can refuse it for little.

A server's own refusal costs several times as much, and a crowd's would take the whole loop.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from socket import MSG_PEEK, socket
from typing import Final, Protocol

from casino.servers import Door

# While the house is full it rests after each group, for longer than that took. Callers wait in the
# kernel's backlog meanwhile, so no number of them can take the loop from those who are playing.
GROUP: Final = 100
REST_TO_WORK: Final = 2
SHORTEST_REST_SECONDS: Final = 0.025
LONGEST_REST_SECONDS: Final = 0.5
# A browser opens connections ahead of need. One that stays silent is let through.
SPEAKS_WITHIN_SECONDS: Final = 2.0
PEEK_BYTES: Final = 8192


class Judge(Protocol):
    @property
    def is_full(self) -> bool: ...

    async def refusal(self, request: bytes) -> bytes | None:
        """The whole answer to what a caller has sent so far, or None to let them through."""


class Porter:
    """To a server, it is the `Door` that connections come in by."""

    def __init__(self, source: socket | Door, judge: Judge) -> None:
        self._source, self._judge = source, judge
        self._resting: asyncio.Handle | None = None
        self._meetings: set[asyncio.Task[None]] = set()

    def open(self, adopt: Callable[[socket], object]) -> None:
        self._adopt, self._loop = adopt, asyncio.get_running_loop()
        if isinstance(self._source, socket):
            self._source.setblocking(False)
            self._listen(self._source)
        else:
            self._source.open(self._meet)

    def close(self) -> None:
        if self._resting:
            self._resting.cancel()
        if isinstance(self._source, socket):
            self._loop.remove_reader(self._source.fileno())
        self._source.close()

    def _listen(self, listener: socket) -> None:
        self._loop.add_reader(listener.fileno(), self._accept, listener)

    def _accept(self, listener: socket) -> None:
        began, failed = self._loop.time(), False
        try:
            for _ in range(GROUP):
                self._meet(listener.accept()[0])
        except BlockingIOError:
            pass
        except OSError:  # The caller has gone already, or there is no file to spare.
            failed = True
        if failed or self._judge.is_full:
            self._loop.remove_reader(listener.fileno())
            # By then the group's requests have been read.
            self._resting = self._loop.call_soon(self._rest, listener, began)

    def _rest(self, listener: socket, began: float) -> None:
        seconds = (self._loop.time() - began) * REST_TO_WORK
        seconds = min(max(seconds, SHORTEST_REST_SECONDS), LONGEST_REST_SECONDS)
        self._resting = self._loop.call_later(seconds, self._listen, listener)

    def _meet(self, connection: socket) -> None:
        connection.setblocking(False)
        if self._judge.is_full:
            meeting = self._loop.create_task(self._question(connection))
            self._meetings.add(meeting)
            meeting.add_done_callback(self._meetings.discard)
        else:
            self._adopt(connection)

    async def _question(self, connection: socket) -> None:
        request = _peek(connection) or await _hear_out(connection)
        if refusal := await self._judge.refusal(request):
            with connection, suppress(OSError):
                # Hanging up with the request unread would reset the connection.
                connection.recv(len(request))
                connection.send(refusal)
        else:
            self._adopt(connection)


def _peek(connection: socket) -> bytes:
    try:
        return connection.recv(PEEK_BYTES, MSG_PEEK)
    except OSError:
        return b""


async def _hear_out(connection: socket) -> bytes:
    loop, spoken = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection.fileno(), spoken.set)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(SPEAKS_WITHIN_SECONDS):
                await spoken.wait()
    finally:
        loop.remove_reader(connection.fileno())
    return _peek(connection)
