"""The wait between commits. It fills commits and frames, where there is much to fill them with."""

import asyncio
from collections.abc import Callable
from typing import Final

SECONDS_A_TABLE: Final = 0.003
LONGEST_SECONDS: Final = 0.07


class Tick:
    def __init__(self, tables: Callable[[], int], then: Callable[[], None] | None = None) -> None:
        """It is as long as so many `tables` call for. With `then`, it ends by calling that."""
        self._tables, self._then = tables, then
        self.began_at = 0.0
        self._callbacks: list[Callable[[], None]] = []

    @property
    def seconds(self) -> float:
        return min(SECONDS_A_TABLE * self._tables(), LONGEST_SECONDS)

    def call_at_end(self, callback: Callable[[], None]) -> None:
        """On time, even if the commit is held up."""
        if not self._callbacks:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_at(min(self.began_at, loop.time()) + self.seconds, self.end)
        self._callbacks.append(callback)

    def end(self) -> None:
        if not self._callbacks:
            return
        self._timer.cancel()
        try:
            for callback in self._callbacks:  # One may add another.
                callback()
        finally:
            self._callbacks = []
        if self._then:
            self.began_at = asyncio.get_running_loop().time()
            self._then()
