"""This process's share of the house: its rooms, their Dealers, and the chores that keep time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from itertools import count
from typing import Any, Final, NoReturn
from uuid import UUID, uuid4

import msgspec
from django.utils import timezone

from table.live import sweep
from table.live.database import Reader, Writer
from table.live.dealer import Dealer
from table.live.protocol import Bend
from table.live.relay import Note, Relay
from table.live.room import Room
from table.play import presence
from table.play.changes import table_changed

logger = logging.getLogger(__name__)

SWEEP_SECONDS: Final = 0.5
SWEEPS_A_GHOST_HUNT: Final = 4
RENEW_SECONDS: Final = 3.0


class House:
    def __init__(self) -> None:
        self.lease_id = uuid4()
        self.reader, self.writer = Reader(), Writer()
        self.relay = Relay(self.lease_id.hex, self._hear)
        self.rooms: dict[int, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._sweeps = count()
        self._renewed_at = timezone.now()

    def start(self) -> None:
        """Begin the chores, on the running loop. Hands left open by a crash are then finished."""
        if self._loop:
            return
        self._loop = asyncio.get_running_loop()
        table_changed.connect(self._changed_here)
        self._spawn(self.relay.run())
        self._spawn(_every(SWEEP_SECONDS, self._sweep))
        self._spawn(_every(SWEEP_SECONDS, self._beat))
        self._spawn(_every(RENEW_SECONDS, self._renew))
        self._spawn(self.writer.commit(partial(presence.forget_old_leases, timezone.now())))

    def room(self, table_id: int) -> Room:
        """The table's room. Post to it before the next `await`, or its Dealer may have gone."""
        self.start()
        if table_id not in self.rooms:
            self.rooms[table_id] = Room(table_id)
            self._spawn(self._staff(self.rooms[table_id]))
        return self.rooms[table_id]

    async def bend(self, room: Room, bend: Bend, source: UUID) -> None:
        self.relay.tell({"type": "bend", "table": room.table_id, "bend": msgspec.to_builtins(bend)})
        await room.show(bend, source)

    async def _staff(self, room: Room) -> None:
        dealer: Any = Dealer.as_asgi(
            room=room, writer=self.writer, lease_id=self.lease_id, announce=self._announce
        )
        # Mail can arrive while a Dealer is stopping, and a Dealer can fail: then another starts.
        while room.sockets or not room.inbox.empty():
            try:
                await dealer({"type": "dealer"}, room.inbox.get, room.fan_out)
            except Exception:
                logger.exception("The Dealer of table %d failed", room.table_id)
                room.latest = None
                room.post("wake")
                await asyncio.sleep(SWEEP_SECONDS)
        del self.rooms[room.table_id]

    def _announce(self, table_id: int, revision: int) -> None:
        self.relay.tell({"type": "changed", "table": table_id, "revision": revision})

    def _changed_here(self, table_id: int, revision: int, **kwargs: object) -> None:
        """Called in the thread of a page or of admin."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._wake, table_id, revision)
            self._loop.call_soon_threadsafe(self._announce, table_id, revision)

    async def _hear(self, note: Note) -> None:
        if note["type"] == "changed":
            self._wake(note["table"], note["revision"])
        elif room := self.rooms.get(note["table"]):
            await room.show(msgspec.convert(note["bend"], Bend))

    def _wake(self, table_id: int, revision: int) -> None:
        room = self.rooms.get(table_id)
        if room and revision > (room.revision or 0):
            room.post("wake", revision=revision)

    async def _sweep(self) -> None:
        for_ghosts = next(self._sweeps) % SWEEPS_A_GHOST_HUNT == 0
        found = await self.reader.read(
            partial(sweep.look, list(self.rooms), timezone.now(), for_ghosts=for_ghosts)
        )
        for table_id in found.overdue:
            self.room(table_id).post("wake")
        for table_id in found.haunted:
            self.room(table_id).post("roll_call")
        for table_id, revision in found.revisions.items():
            self._wake(table_id, revision)

    async def _beat(self) -> None:
        for room in list(self.rooms.values()):
            await room.beat()

    async def _renew(self) -> None:
        if any(room.sockets for room in self.rooms.values()):
            await self.writer.commit(lambda: presence.renew(self.lease_id, timezone.now()))
        lapsed = timezone.now() - self._renewed_at >= presence.LEASE_LASTS
        self._renewed_at = timezone.now()
        if lapsed:
            # This process slept or froze, so another may have struck its sockets off.
            for room in self.rooms.values():
                for socket in room.sockets.values():
                    room.post("socket.opened", socket=socket.id, guest_id=socket.guest_id)

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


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
