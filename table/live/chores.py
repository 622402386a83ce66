"""What a process does by the clock: the sweep, heartbeats, its lease, and clearing away."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, Final, NoReturn

from django.db import Error as DatabaseError
from django.utils import timezone

from table.live import sweep
from table.play import clearing, presence
from table.play.locked import TableBusy

if TYPE_CHECKING:
    from table.live.house import House

logger = logging.getLogger(__name__)

SWEEP_SECONDS: Final = 0.5
SWEEPS_A_GHOST_HUNT: Final = 4
RENEW_SECONDS: Final = 3.0
CLEAR_SECONDS: Final = 60.0
CLOCK_JUMP_SECONDS: Final = 2.0
PROBE_LASTS_SECONDS: Final = 1.0
PROBE_PATIENCE_SECONDS: Final = 3.0


class Chores:
    def __init__(self, house: "House") -> None:
        self._house = house
        self._sweeps = count()
        self._renewed_at = timezone.now()
        self._clock_offset: float | None = None
        self._probe: asyncio.Task[bool] | None = None
        self._probed_at = 0.0

    def all(self) -> list[Coroutine[Any, Any, NoReturn]]:
        return [
            _every(SWEEP_SECONDS, self._sweep),
            _every(SWEEP_SECONDS, self._beat),
            _every(RENEW_SECONDS, self._renew),
            _every(CLEAR_SECONDS, self._clear),
        ]

    async def can_write(self) -> bool:
        """By a real write, which is shared by all who ask at about the same time."""
        now = time.monotonic()
        if not self._probe or (self._probe.done() and now > self._probed_at + PROBE_LASTS_SECONDS):
            self._probe, self._probed_at = asyncio.create_task(self._try_to_write()), now
        return await asyncio.shield(self._probe)

    async def _try_to_write(self) -> bool:
        try:
            async with asyncio.timeout(PROBE_PATIENCE_SECONDS):
                await self._extend_lease()
        except (DatabaseError, TableBusy, TimeoutError):
            return False
        return True

    async def _sweep(self) -> None:
        house = self._house
        offset, before = time.time() - time.monotonic(), self._clock_offset
        # At the start too, since the clock may have been set back while nothing was running.
        jumped = before is None or abs(offset - before) > CLOCK_JUMP_SECONDS
        look = partial(
            sweep.look,
            list(house.rooms),
            timezone.now(),
            every_deadline=jumped,
            for_ghosts=next(self._sweeps) % SWEEPS_A_GHOST_HUNT == 0,
        )
        found = await house.reader.read(look)
        self._clock_offset = offset
        if jumped and before is not None:
            self._arrive_again()
        for table_id in found.overdue:
            house.room(table_id).post("wake")
        for table_id in found.haunted:
            house.room(table_id).post("roll_call")
        for table_id, revision in found.revisions:
            house.wake(table_id, revision)

    async def _beat(self) -> None:
        now = asyncio.get_running_loop().time()
        for room in list(self._house.rooms.values()):
            await room.beat(now)

    async def _clear(self) -> None:
        more = True
        while more:
            with suppress(TableBusy):
                more = await self._house.writer.commit(partial(clearing.clear, timezone.now()))
            await asyncio.sleep(SWEEP_SECONDS)

    async def _renew(self) -> None:
        if any(room.sockets for room in self._house.rooms.values()):
            await self._extend_lease()
        else:
            self._renewed_at = timezone.now()

    async def _extend_lease(self) -> None:
        now = timezone.now()
        await self._house.writer.commit(partial(presence.renew, self._house.lease_id, now))
        if abs(timezone.now() - self._renewed_at) >= presence.LEASE_LASTS:
            self._arrive_again()
        self._renewed_at = now

    def _arrive_again(self) -> None:
        """After a sleep, an outage or a jump, another process may have struck our sockets off.

        It also brings each a snapshot, which sets its clock.
        """
        for room in self._house.rooms.values():
            for socket in room.sockets.values():
                room.post("socket.opened", socket=socket.id, guest_id=socket.guest_id)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> NoReturn:
    failing = False
    while True:
        try:
            await chore()
            failing = False
        except Exception:
            if not failing:
                logger.exception("A chore failed, and will be tried again")
            failing = True
        await asyncio.sleep(seconds)
