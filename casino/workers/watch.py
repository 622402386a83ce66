"""Tells a frozen worker from a busy one, by its pulse and by the CPU that it uses."""

import asyncio
from collections.abc import Callable
from typing import Final, NamedTuple

import psutil

from casino.workers.line import PULSE_SECONDS

LOOK_SECONDS: Final = 0.5


class Quiet(NamedTuple):
    """Seconds since a pulse was due; and how many of the last of them it has used no CPU in."""

    silent: float
    still: float

    def reaches(self, limit: "Quiet") -> bool:
        return self.silent >= limit.silent or self.still >= limit.still


PASSED_OVER_AT: Final = Quiet(silent=4, still=1)
# A crowd can hold a loop for seconds. One that is busy for this long is going round in circles.
KILLED_AT: Final = Quiet(silent=30, still=4)
# It has no pulse yet, and may be waiting for the database or for its turn at the CPU.
KILLED_STARTING_AT: Final = Quiet(silent=600, still=30)


class Watch:
    """It counts its own looks and not the clock, so a supervisor that was frozen blames nobody."""

    def __init__(self, pid: int, missed: Callable[[Quiet], None]) -> None:
        self._pid, self._missed = pid, missed
        self._cpu_seconds = 0.0
        self._next = self._look_after(PULSE_SECONDS, Quiet(0, 0))

    def pulse(self) -> None:
        self._next.cancel()
        self._next = self._look_after(PULSE_SECONDS + LOOK_SECONDS, Quiet(0, 0))

    def end(self) -> None:
        self._next.cancel()

    def _look_after(self, seconds: float, quiet: Quiet) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self._look, quiet)

    def _look(self, before: Quiet) -> None:
        still = 0 if self._is_working() else before.still + LOOK_SECONDS
        quiet = Quiet(before.silent + LOOK_SECONDS, still)
        self._next = self._look_after(LOOK_SECONDS, quiet)
        self._missed(quiet)

    def _is_working(self) -> bool:
        """Or would be, if the machine had CPU or memory to spare."""
        try:
            process = psutil.Process(self._pid)
            before, self._cpu_seconds = self._cpu_seconds, sum(process.cpu_times()[:2])
            wants_to = process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        except psutil.NoSuchProcess:
            return False
        return wants_to or self._cpu_seconds > before
