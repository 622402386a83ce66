"""Turns newcomers away while this process is behind, before they cost it a look-up or a thread."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final

from django.http import HttpRequest

from table import cookies
from table.live.crowds.intake import Intake
from table.live.crowds.strain import FEWEST_SOCKETS, Sample, Strain
from table.live.wire import handshake
from table.live.wire.protocol import Close

if TYPE_CHECKING:
    from table.live.process import Process

logger = logging.getLogger(__name__)

SAMPLE_SECONDS: Final = 0.25
# With no batch, most of the last wait is kept: all may be waiting still, or there was no mail.
FADES: Final = 0.9


class Usher:
    def __init__(self, process: "Process") -> None:
        self.process, self.door, self.vitals = process, process.door, process.counts
        self.strain = Strain()
        # With those that are still opening, so that a crowd cannot all take one free place.
        self.sockets = 0
        self._intake = Intake(lambda: self.strain.pace, self._has_room)
        self._browsers: Counter[int] = Counter()
        self._watching: asyncio.Task[None] | None = None

    @property
    def is_full(self) -> bool:
        return not self._has_room() or self._intake.waiting >= self.strain.longest_line

    def _has_room(self) -> bool:
        return self.strain.has_room(self.sockets)

    async def goes_ahead(self, request: HttpRequest) -> bool:
        return await self.door.holds_seat(request) or await self._needs_no_seat(request)

    async def _needs_no_seat(self, request: HttpRequest) -> bool:
        return self.is_inside(request) or await self.door.is_host(request)

    def is_inside(self, request: HttpRequest) -> bool:
        """A browser that was let in to watch may give a name, and change its socket for that."""
        return self._browsers[_browser(request)] == 1

    def before(self, sockets: Any) -> Any:
        """An ASGI layer, for the application of sockets."""

        async def application(scope: Any, receive: Any, send: Any) -> None:
            browser = await self._admit(handshake.request_of(scope))
            if browser is None:
                await self._turn_away(receive, send)
                return
            try:
                await sockets(scope, receive, send)
            finally:
                self._release(browser)

        return application

    async def _admit(self, request: HttpRequest) -> int | None:
        browser = _browser(request)
        if self.sockets >= FEWEST_SOCKETS:
            self._watching = self._watching or asyncio.create_task(self._watch())
            if await self.door.holds_seat(request):
                self.strain.note_return()
            elif not await self._needs_no_seat(request) and (
                self.is_full or not await self._intake.wait_for_turn()
            ):
                return None
        self.sockets += 1
        if browser:
            self._browsers[browser] += 1
        return browser

    def _release(self, browser: int) -> None:
        self.sockets -= 1
        if browser:
            self._browsers[browser] -= 1
            if not self._browsers[browser]:
                del self._browsers[browser]

    async def _turn_away(self, receive: Any, send: Any) -> None:
        """A browser is told a close code only by a socket that has opened."""
        self.vitals.turned_away["socket"] += 1
        await receive()
        with suppress(OSError):  # It has gone already.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": int(Close.TOO_MANY_WATCHERS)})

    async def _watch(self) -> None:
        before, waited = self._clocks(), 0.0
        while self.sockets >= FEWEST_SOCKETS:
            await asyncio.sleep(SAMPLE_SECONDS)
            now = self._clocks()
            seconds, cpu, batches, waits = (new - old for new, old in zip(now, before, strict=True))
            before, waited = now, waits / batches if batches else waited * FADES
            late = seconds - SAMPLE_SECONDS
            self.strain.note(Sample(seconds, late, waited, cpu / seconds, self.sockets))
            self._publish()
        self.strain, self._watching = Strain(), None
        self._publish()

    def _clocks(self) -> tuple[float, ...]:
        now = asyncio.get_running_loop().time()
        return now, time.process_time(), self.vitals.turns, self.vitals.turn_seconds

    def _publish(self) -> None:
        if self.strain.level >= 1 > self.vitals.strain:
            logger.warning("The house is full: this process is behind, and turns newcomers away.")
        self.vitals.strain, self.vitals.full = self.strain.level, self.is_full


def _browser(request: HttpRequest) -> int:
    """One that is nobody yet is known by its CSRF cookie. 0 if it has none."""
    return hash(request.COOKIES.get(cookies.CSRF, ""))
