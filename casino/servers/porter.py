"""Meets each connection before the server does, so that a full house can refuse it for little.

A server's own refusal costs several times as much, and a crowd's would take the whole loop.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from socket import MSG_PEEK, socket
from typing import Final, Protocol

from casino.servers import Door
from table.live.wire.limits import Allowance

# While the house is full, callers are met a few times a tick, and so share their look-ups.
REST_SECONDS: Final = 0.025
# Any more wait in the kernel's backlog, and leave the loop to those who are playing.
CALLERS_A_SECOND: Final = 1500
CALLERS_AT_A_TIME: Final = 150
# A browser opens connections ahead of need. One that is silent for so many rests is let through.
SILENT_RESTS: Final = 20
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
        self._allowance = Allowance(CALLERS_A_SECOND, CALLERS_AT_A_TIME)
        self._resting: asyncio.TimerHandle | None = None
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
        try:
            for _ in range(CALLERS_AT_A_TIME):
                if self._judge.is_full and not self._allowance.take(self._loop.time()):
                    break
                self._meet(listener.accept()[0])
        except BlockingIOError:
            pass
        except OSError:  # The caller has gone already, or there is no file to spare.
            self._rest(listener)
            return
        if self._judge.is_full:
            self._rest(listener)

    def _rest(self, listener: socket) -> None:
        self._loop.remove_reader(listener.fileno())
        self._resting = self._loop.call_later(REST_SECONDS, self._listen, listener)

    def _meet(self, connection: socket) -> None:
        connection.setblocking(False)
        if self._judge.is_full:
            meeting = self._loop.create_task(self._question(connection))
            self._meetings.add(meeting)
            meeting.add_done_callback(self._meetings.discard)
        else:
            self._adopt(connection)

    async def _question(self, connection: socket) -> None:
        request = await _peek(connection)
        if refusal := await self._judge.refusal(request):
            with connection, suppress(OSError):
                # Hanging up with the request unread would reset the connection.
                connection.recv(len(request))
                connection.send(refusal)
        else:
            self._adopt(connection)


async def _peek(connection: socket) -> bytes:
    for _ in range(SILENT_RESTS):
        try:
            return connection.recv(PEEK_BYTES, MSG_PEEK)
        except BlockingIOError:
            await asyncio.sleep(REST_SECONDS)
        except OSError:
            break
    return b""
