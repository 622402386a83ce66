"""Hands each connection to a worker: a table's sockets to its home, and the rest in turn.

It only peeks at the request, and passes the descriptor. So no byte goes through this process, and
the worker sees the client's own address.
"""

import asyncio
import socket
from collections import deque
from collections.abc import Mapping
from typing import Final, NoReturn

from casino.workers import placement
from casino.workers.line import Line

# For clients that have yet to speak, and as many again for those whose worker has no room yet.
SLOTS: Final = 1024
# A browser opens connections ahead of need. A socket's request follows its connection at once.
SPEAKS_WITHIN_SECONDS: Final = 2.0
RETRY_SECONDS: Final = 0.01


class Router:
    def __init__(self) -> None:
        self._lines: Mapping[int, Line] = {}
        self._turns: deque[int] = deque()
        self._silent: dict[socket.socket, asyncio.TimerHandle] = {}
        self._waiting: list[tuple[socket.socket, str | None]] = []
        self._retry: asyncio.TimerHandle | None = None

    def serve_with(self, lines: Mapping[int, Line]) -> None:
        """The workers that take connections, by number."""
        self._lines, self._turns = lines, deque(lines)
        self._try_again()

    async def accept_from(self, listener: socket.socket) -> NoReturn:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            # Beyond its slots, callers wait in the kernel's backlog.
            await asyncio.sleep(RETRY_SECONDS if len(self._waiting) >= SLOTS else 0)
            if len(self._waiting) < SLOTS:
                try:
                    connection, _ = await loop.sock_accept(listener)
                except OSError:  # The caller has gone already, or there is no file to spare.
                    await asyncio.sleep(RETRY_SECONDS)
                else:
                    self.route(connection)

    def route(self, connection: socket.socket) -> None:
        """One that stays silent, or whose slot is needed, goes to any worker."""
        if len(self._silent) >= SLOTS:
            self._read(next(iter(self._silent)))
        loop = asyncio.get_running_loop()
        loop.add_reader(connection, self._read, connection)
        self._silent[connection] = loop.call_later(SPEAKS_WITHIN_SECONDS, self._read, connection)

    def close(self) -> None:
        for connection in list(self._silent):
            self._stop_listening_to(connection)
            connection.close()
        while self._waiting:
            self._waiting.pop()[0].close()

    def _stop_listening_to(self, connection: socket.socket) -> None:
        self._silent.pop(connection).cancel()
        asyncio.get_running_loop().remove_reader(connection)

    def _read(self, connection: socket.socket) -> None:
        """It looks once: a request that comes a few bytes at a time is not waited for."""
        self._stop_listening_to(connection)
        try:
            slug = placement.slug_in(connection.recv(placement.PEEK_BYTES, socket.MSG_PEEK))
        except OSError:
            slug = None
        self._place(connection, slug, set())

    def _place(self, connection: socket.socket, slug: str | None, full: set[int]) -> None:
        """A socket waits for room at its home, or a crowd that came at once would be scattered."""
        self._turns.rotate()
        for number in [placement.home(slug, self._lines)] if slug and self._lines else self._turns:
            if number not in full and self._lines[number].send(connection):
                return
            full.add(number)
        self._waiting.append((connection, slug))
        if not self._retry:
            self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self._try_again)

    def _try_again(self) -> None:
        if self._retry:
            self._retry.cancel()
        waiting, self._waiting, self._retry = self._waiting, [], None
        full: set[int] = set()
        for connection, slug in waiting:
            self._place(connection, slug, full)
