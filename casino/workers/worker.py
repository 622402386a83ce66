"""A worker's ties to its supervisor."""

import os
import signal
import socket
import threading
import time
from contextlib import suppress
from typing import Final, NamedTuple, Self

VARIABLE: Final = "CASINO_WORKER"
ORPHAN_SECONDS: Final = 15


class Inheritance(NamedTuple):
    number: int
    listener_fd: int
    reports_fd: int

    @classmethod
    def received(cls) -> Self | None:
        """None unless a supervisor started this process."""
        text = os.environ.pop(VARIABLE, "")
        return cls(*map(int, text.split())) if text else None

    def environment(self) -> dict[str, str]:
        return {**os.environ, VARIABLE: " ".join(map(str, self))}


class Worker:
    def __init__(self, inheritance: Inheritance) -> None:
        self.number = inheritance.number
        self.listener = socket.socket(fileno=inheritance.listener_fd)
        self._reports = socket.socket(fileno=inheritance.reports_fd)
        self._reports.setblocking(False)
        threading.Thread(target=_end_with_supervisor, daemon=True).start()

    def report(self, report: bytes) -> None:
        with suppress(OSError):
            self._reports.send(report)


def _end_with_supervisor() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(ORPHAN_SECONDS)
    os._exit(1)
