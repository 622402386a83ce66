"""What a process does by the clock: the sweep, heartbeats, queues, its lease and clearing."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, Final, NoReturn

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from table.live import sweep
from table.play.hosting import deserted
from table.play.house import clearing
from table.play.nights import night_queue
from table.play.pit import rehearsal
from table.play.seats import presence
from table.play.store import rows
from table.play.store.locks import TableBusy

if TYPE_CHECKING:
    from table.live.process import Process

logger = logging.getLogger(__name__)

SWEEP_SECONDS: Final = 0.5
SWEEPS_A_GHOST_HUNT: Final = 4
SHARING_SECONDS: Final = 2.0
RENEW_SECONDS: Final = 3.0
CLEAR_SECONDS: Final = 60.0
REHEARSAL_SECONDS: Final = 1.2
CLOCK_JUMP_SECONDS: Final = 2.0
ASLEEP_SECONDS: Final = 1.5
WAKING_SECONDS: Final = 0.02
PROBE_LASTS_SECONDS: Final = 1.0
PROBE_PATIENCE_SECONDS: Final = 3.0
# The locks that writing takes. They fail while an index is built, for one.
MAY_WRITE_A_HAND: Final = (
    "LOCK table_table, table_round, table_stack, table_commit, table_presence, table_shoe,"
    " table_hand, table_wager, table_entry IN ROW EXCLUSIVE MODE"
)


class Chores:
    def __init__(self, process: "Process") -> None:
        self._process = process
        self._sweeps = count()
        self._renewed_at = timezone.now()
        self._clock_offset: float | None = None
        self._probe: asyncio.Task[bool] | None = None
        self._probed_at = 0.0
        self._awake_at = math.inf
        self._queued: list[int] = []
        self._queue_found = asyncio.Event()

    def all(self) -> list[Coroutine[Any, Any, NoReturn]]:
        return [
            _every(SWEEP_SECONDS, self._sweep),
            _every(SWEEP_SECONDS, self._beat),
            _every(0, self._serve_queues),
            _every(SHARING_SECONDS, self._find_shared_tables),
            _every(RENEW_SECONDS, self._renew),
            _every(CLEAR_SECONDS, self._clear),
            _every(CLEAR_SECONDS, self._close_deserted_nights),
            _every(REHEARSAL_SECONDS, self._move_rehearsals_on),
        ]

    def last_awake(self) -> datetime:
        """Now, unless this process has just been frozen."""
        return datetime.fromtimestamp(time.time() - self._asleep_for(), UTC)

    def _asleep_for(self) -> float:
        gap = time.monotonic() - self._awake_at
        return gap if gap > ASLEEP_SECONDS else 0

    async def can_write(self) -> bool:
        """By a real write, which is shared by all who ask at about the same time."""
        now = time.monotonic()
        if not self._probe or (self._probe.done() and now > self._probed_at + PROBE_LASTS_SECONDS):
            self._probe, self._probed_at = asyncio.create_task(self._try_to_write()), now
        return await asyncio.shield(self._probe)

    async def _try_to_write(self) -> bool:
        try:
            async with asyncio.timeout(PROBE_PATIENCE_SECONDS):
                # The reader too: without it no socket opens, and nothing is swept.
                await self._process.reader.read(partial(rows.select, "SELECT 1"))
                await self._extend_lease(probing=True)
        except (DatabaseError, TableBusy, TimeoutError):
            return False
        return True

    async def _sweep(self) -> None:
        process = self._process
        offset, before = time.time() - time.monotonic(), self._clock_offset
        # At the start too, since the clock may have been set back while nothing was running.
        jumped = before is None or abs(offset - before) > CLOCK_JUMP_SECONDS
        look = partial(
            sweep.look,
            list(process.rooms),
            timezone.now(),
            every_deadline=jumped,
            for_ghosts=next(self._sweeps) % SWEEPS_A_GHOST_HUNT == 0,
        )
        found = await process.reader.read(look)
        self._clock_offset = offset
        if jumped and before is not None:
            self._arrive_again()
        for table_id in found.overdue:
            process.room(table_id).post("wake")
        for table_id in found.haunted:
            process.room(table_id).post("roll_call")
        for table_id, revision in found.revisions:
            process.wake(table_id, revision)
        self._queued = list(filter(process.sharing.is_here, found.queued))
        if self._queued:
            self._queue_found.set()

    async def _find_shared_tables(self) -> None:
        process = self._process
        if process.relay.followed and process.relay.in_use:
            look = partial(presence.shared_tables, process.lease_id, list(process.relay.followed))
            for table_id in await process.reader.read(look):
                process.sharing.found_elsewhere(table_id)
                process.relay.check_soon()

    async def _beat(self) -> None:
        if self._asleep_for():
            # Frames that came meanwhile are read first, so that they count as old. Some sockets are
            # read only at a tick, of which the nights' is the longest.
            for seconds in (WAKING_SECONDS, self._process.nights_tick.seconds, WAKING_SECONDS):
                await asyncio.sleep(seconds)
        else:
            self._process.reader.cut_if_hung()
            self._process.writer.cut_if_hung()
        self._awake_at = time.monotonic()
        now = asyncio.get_running_loop().time()
        for room in list(self._process.rooms.values()):
            await room.beat(now)

    async def _serve_queues(self) -> None:
        """A seat can come free at a table that no process is watching, so it is looked for."""
        await self._queue_found.wait()
        self._queue_found.clear()
        await self._at_each_night(
            partial(night_queue.nights_to_serve, self._queued), night_queue.serve
        )

    async def _clear(self) -> None:
        more = True
        while more:
            with suppress(TableBusy):
                more = await self._process.writer.commit(partial(clearing.clear, timezone.now()))
            await asyncio.sleep(SWEEP_SECONDS)

    async def _close_deserted_nights(self) -> None:
        await self._at_each_night(partial(deserted.due, timezone.now()), deserted.close)

    async def _move_rehearsals_on(self) -> None:
        if watched := {socket.night.slug for socket in self._process.night_sockets}:
            due = partial(rehearsal.due, watched, timezone.now())
            await self._at_each_night(due, rehearsal.move_on)

    async def _at_each_night(
        self, due: Callable[[], list[int]], act: Callable[[int], None]
    ) -> None:
        """Looking costs no commit, and a night that is busy is left for the next time."""
        for night_id in await self._process.reader.read(due):
            with suppress(TableBusy):
                await self._process.writer.commit(partial(act, night_id))

    async def _renew(self) -> None:
        if any(room.sockets for room in self._process.rooms.values()):
            await self._extend_lease()
        else:
            self._renewed_at = timezone.now()

    async def _extend_lease(self, *, probing: bool = False) -> None:
        now = timezone.now()

        def extend() -> None:
            if probing and connection.vendor == "postgresql":
                rows.run(MAY_WRITE_A_HAND)
            presence.renew(self._process.lease_id, now)

        await self._process.writer.commit(extend)
        if abs(timezone.now() - self._renewed_at) >= presence.LEASE_LASTS:
            self._arrive_again()
        self._renewed_at = now

    def _arrive_again(self) -> None:
        """After a sleep, an outage or a jump, another process may have struck our sockets off.

        It also brings each a snapshot, which sets its clock.
        """
        for room in self._process.rooms.values():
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
