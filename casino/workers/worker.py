"""A worker's ties to its supervisor."""

import asyncio
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final, NamedTuple, Self, TypeAlias

from casino.workers import placement
from casino.workers.line import PULSE_SECONDS, Figures, Line, Pulse, Roster

VARIABLE: Final = "CASINO_WORKER"
ORPHAN_SECONDS: Final = 15
# After so many, the supervisor is taken to be frozen, and workers answer the port themselves.
UNANSWERED_PULSES: Final = 2

# It is told how many workers there are, and given the test of whether a slug's home is this one.
Regroup: TypeAlias = Callable[[int, Callable[[str], bool]], None]


class Inheritance(NamedTuple):
    number: int
    listener_fd: int
    line_fd: int

    @classmethod
    def received(cls) -> Self | None:
        """None unless a supervisor started this process."""
        text = os.environ.pop(VARIABLE, "")
        return cls(*map(int, text.split())) if text else None

    def environment(self) -> dict[str, str]:
        return {**os.environ, VARIABLE: " ".join(map(str, self))}


class Worker:
    """To a server, it is the `Door` that connections come in by."""

    regroup: Regroup

    def __init__(self, inheritance: Inheritance) -> None:
        self.number = inheritance.number
        self._listener = socket.socket(fileno=inheritance.listener_fd)
        self._listener.setblocking(False)
        self._line = Line(socket.socket(fileno=inheritance.line_fd))
        self._edition: int | None = None
        self._unanswered = 0
        self._leaving = False
        threading.Thread(target=_end_with_supervisor, daemon=True).start()

    def report(self, report: bytes) -> None:
        self._line.send(Figures(report))

    def open(self, adopt: Callable[[socket.socket], object]) -> None:
        self._adopt, self._loop = adopt, asyncio.get_running_loop()
        self._loop.add_reader(self._line.fileno(), self._hear)
        self._pulse()

    def close(self) -> None:
        """The supervisor takes back whatever is still on the line."""
        self._leaving = True
        self._loop.remove_reader(self._line.fileno())
        self._loop.remove_reader(self._listener.fileno())
        self._listener.close()
        self._line.send(Pulse(leaving=True))

    def _pulse(self) -> None:
        self._loop.call_later(PULSE_SECONDS, self._pulse)
        self._line.send(Pulse(self._leaving))
        if self._unanswered == UNANSWERED_PULSES and not self._leaving:
            self._loop.add_reader(self._listener.fileno(), self._accept)
        self._unanswered += 1

    def _hear(self) -> None:
        if self._unanswered > UNANSWERED_PULSES:
            self._loop.remove_reader(self._listener.fileno())
        self._unanswered = 0
        for message in self._line.receive():
            if isinstance(message, socket.socket):
                self._adopt(message)
            elif isinstance(message, Roster):
                self._follow(message)

    def _follow(self, roster: Roster) -> None:
        if roster.edition != self._edition and self.number in roster.workers:
            self._edition, workers = roster.edition, roster.workers
            self.regroup(len(workers), lambda slug: placement.home(slug, workers) == self.number)

    def _accept(self) -> None:
        with suppress(OSError):  # Another worker was quicker.
            connection, _ = self._listener.accept()
            connection.setblocking(False)
            # It may be another's table, so the next roster must count as new.
            self._edition = None
            self._adopt(connection)


def _end_with_supervisor() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(ORPHAN_SECONDS)
    os._exit(1)
