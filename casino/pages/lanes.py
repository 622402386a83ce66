"""A lane: a few threads, and a queue for them that is neither long nor slow."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, TypeVar

from django.db import DEFAULT_DB_ALIAS, close_old_connections, connections

from table.live.dealers import hanging
from table.live.process import Process

_T = TypeVar("_T")

# For a tenth of a second at most, or a slow database would stop the pages that do not need it.
GIVES_WAY_SECONDS: Final = 0.004
GIVES_WAY_TIMES: Final = 25


class NoPlace(Exception):
    """The job was not begun, and never will be."""


class Lane:
    def __init__(
        self,
        name: str,
        process: Process,
        *,
        threads: int,
        places: int,
        waits: float,
        hangs: float,
        gives_way: bool,
    ) -> None:
        """A job `waits` so many seconds at most. One that `hangs` so many loses its connection."""
        self.name, self.places, self.waits, self.hangs = name, places, waits, hangs
        self.waiting = 0
        self._vitals = process.counts
        self._ahead = [process.writer, process.reader] if gives_way else []
        self._threads = ThreadPoolExecutor(threads, f"pages-{name}")
        # The queue is on the loop, so that a job can leave it, and a busy loop slows the pages.
        self._free = asyncio.Semaphore(threads)

    async def run(self, job: Callable[[], _T], places: int = 1) -> _T:
        try:
            await self._queue(places)
        except NoPlace:
            self._vitals.pages_refused[self.name] += 1
            raise
        try:
            return await self._in_a_thread(job)
        finally:
            self._free.release()

    async def go_on(self, job: Callable[[], _T]) -> _T:
        """For the rest of an answer that has begun, which it is too late to refuse."""
        async with self._free:
            return await self._in_a_thread(job)

    async def _queue(self, places: int) -> None:
        if self.waiting and self.waiting + places > self.places:
            raise NoPlace
        self.waiting += places
        self._vitals.pages_waiting += 1
        try:
            async with asyncio.timeout(self.waits):
                await self._free.acquire()
        except TimeoutError:
            raise NoPlace from None
        finally:
            self.waiting -= places
            self._vitals.pages_waiting -= 1

    async def _give_way(self) -> None:
        """Beside a busy thread, the tables' threads wait 5 ms for the interpreter at every row."""
        for _ in range(GIVES_WAY_TIMES):
            if not any(thread.working for thread in self._ahead):
                return
            await asyncio.sleep(GIVES_WAY_SECONDS)

    async def _in_a_thread(self, job: Callable[[], _T]) -> _T:
        await self._give_way()
        loop = asyncio.get_running_loop()
        connection: Any = None
        alarm: asyncio.TimerHandle

        def work() -> _T:
            nonlocal connection
            connection = connections[DEFAULT_DB_ALIAS]
            try:
                return job()
            finally:
                close_old_connections()

        def cut() -> None:
            nonlocal alarm
            hanging.cut(connection)
            alarm = loop.call_later(self.hangs, cut)

        alarm = loop.call_later(self.hangs, cut)
        running = loop.run_in_executor(self._threads, work)
        running.add_done_callback(lambda _: alarm.cancel())
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            await asyncio.wait([running])  # A thread cannot be stopped, so it is not free yet.
            raise
