"""This process's share of the house: its rooms, their Dealers, and who is let in."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID, uuid4

import msgspec

from table.live.chores import Chores
from table.live.crowds.door import Door
from table.live.dealers import tick
from table.live.dealers.database import Reader, Writer
from table.live.dealers.dealer import FAULT_RETRY_SECONDS, Dealer
from table.live.dealers.report import News
from table.live.dealers.room import Room, Socket
from table.live.dealers.tick import Tick
from table.live.peers.moving import Mover
from table.live.peers.relay import Note, Relay
from table.live.peers.sharing import Sharing
from table.live.standings.boards import Boards
from table.live.standings.following import Following
from table.live.standings.night_socket import NightSocket
from table.live.vitals import Vitals
from table.live.wire import limits
from table.live.wire.protocol import Close
from table.play.changes import table_changed
from table.play.public.messages import Bend

logger = logging.getLogger(__name__)


class Process:
    def __init__(self) -> None:
        self.lease_id = uuid4()
        self.counts = Vitals()
        self.reader, self.writer = Reader(), Writer(self.counts, Tick(self._tables_outside_nights))
        self.nights_tick = Tick(self._tables, then=self.writer.hurry)
        self.relay = Relay(self.lease_id.hex, self._hear)
        self.sharing = Sharing(self.relay)
        self.chores = Chores(self)
        self.door = Door(self.reader)
        self.boards = Boards(self.reader)
        self.following = Following(self.boards, self.wake)
        self.night_sockets: set[NightSocket] = set()
        self.rooms: dict[int, Room] = {}
        self.draining = False
        self.workers = 1
        """How many share this process's port, with itself."""
        self._mover = Mover(self)
        self._sockets_of: Counter[int] = Counter()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self) -> None:
        """Begin the chores, on the running loop. Hands left open by a crash are then finished."""
        if self._loop:
            return
        self._loop = asyncio.get_running_loop()
        table_changed.connect(self._changed_here)
        for work in (self.relay.run(), self.following.run(), *self.chores.all()):
            self.spawn(work)

    async def drain(self) -> None:
        """Answer the commands in hand, and send every socket to find another process."""
        self.draining = True
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.COMMAND_WAITS_SECONDS + FAULT_RETRY_SECONDS):
                while any(socket.unanswered for socket in self._sockets()):  # noqa: ASYNC110
                    await asyncio.sleep(tick.LONGEST_SECONDS)
        for socket in self._sockets():
            await socket.shut(Close.UNAVAILABLE)
        for screen in list(self.night_sockets):
            await screen.shut(Close.UNAVAILABLE)

    def regroup(self, workers: int, is_home: Callable[[str], bool]) -> None:
        """A worker has come or gone. `is_home` says, by its slug, whether a table belongs here."""
        self.workers = workers
        self._mover.begin(is_home)

    async def trouble(self) -> str | None:
        """Why this process cannot deal, if it cannot."""
        if self.draining:
            return "This process is stopping."
        self.start()
        return None if await self.chores.can_write() else "The database cannot be written to."

    def vitals(self) -> Vitals:
        self.relay.check_soon()
        self.counts.sockets = sum(len(room.sockets) for room in self.rooms.values())
        self.counts.tables, self.counts.relay_up = len(self.rooms), self.relay.up
        return self.counts

    def turns_away(self, table_id: int, socket: Socket) -> Close | None:
        if self.draining:
            return Close.UNAVAILABLE
        if socket.guest_id and self._sockets_of[socket.guest_id] >= limits.SOCKETS_A_GUEST:
            return Close.TOO_MANY_SOCKETS
        room = self.rooms.get(table_id)
        return Close.TOO_MANY_WATCHERS if room and not room.has_room_for(socket) else None

    def admit(self, table_id: int, socket: Socket) -> Room:
        room = self.room(table_id)
        if not room.sockets:
            self.sharing.join(table_id)
        room.add(socket)
        room.post("socket.opened", socket=socket.id, guest_id=socket.guest_id)
        if socket.guest_id:
            self._sockets_of[socket.guest_id] += 1
        return room

    def release(self, room: Room, socket: Socket) -> None:
        room.remove(socket)
        if not room.sockets:
            self.sharing.leave(room.table_id)
        if socket.guest_id:
            self._sockets_of[socket.guest_id] -= 1
            if not self._sockets_of[socket.guest_id]:
                del self._sockets_of[socket.guest_id]
        # When it is the process that is leaving, its lease gives guests time to reach another.
        if not (self.draining or socket.id in self._mover.sent):
            room.post("socket.closed", socket=socket.id)

    def room(self, table_id: int) -> Room:
        """The table's room. Post to it before the next `await`, or its Dealer may have gone."""
        self.start()
        if table_id not in self.rooms:
            self.rooms[table_id] = Room(table_id, self.counts)
            self.spawn(self._staff(self.rooms[table_id]))
        return self.rooms[table_id]

    def wake(self, table_id: int, revision: int, news: News | None = None) -> None:
        """The table has reached this revision, perhaps elsewhere."""
        room = self.rooms.get(table_id)
        if room and revision > (room.revision or 0):
            room.post("wake", revision=revision, news=news)

    async def bend(self, room: Room, bend: Bend, source: UUID) -> None:
        if self.sharing.is_wanted(room.table_id):
            note = {"type": "bend", "table": room.table_id, "bend": msgspec.to_builtins(bend)}
            self.relay.tell(note)
        await room.show(bend, source)

    def tick_of(self, room: Room) -> Tick:
        """A night's tables keep their own, so that a big night slows no other table."""
        return self.nights_tick if room.in_night else self.writer.tick

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _sockets(self) -> list[Socket]:
        return [socket for room in self.rooms.values() for socket in room.sockets.values()]

    def _tables(self) -> int:
        return len(self.rooms) * self.workers

    def _tables_outside_nights(self) -> int:
        return sum(not room.in_night for room in self.rooms.values()) * self.workers

    async def _staff(self, room: Room) -> None:
        dealer: Any = Dealer.as_asgi(
            room=room,
            writer=self.writer,
            tick=partial(self.tick_of, room),
            lease_id=self.lease_id,
            announce=self._announce,
        )
        # Mail can arrive while a Dealer is stopping, and a Dealer can fail: then another starts.
        while room.sockets or room.has_mail:
            try:
                await dealer({"type": "dealer"}, room.inbox.get, room.fan_out)
            except Exception:
                logger.exception("The Dealer of table %d failed", room.table_id)
                for socket in list(room.sockets.values()):
                    await socket.shut(Close.UNAVAILABLE)
                await asyncio.sleep(FAULT_RETRY_SECONDS)
        del self.rooms[room.table_id]

    def _announce(self, table_id: int, revision: int, news: News | None = None) -> None:
        if self.sharing.is_wanted(table_id):
            # Without the news, a process that has sockets looks for itself, and keeps the clock.
            news = news if self.sharing.is_here(table_id) else None
            note = {"type": "changed", "table": table_id, "revision": revision, "news": news}
            self.relay.tell(note)

    def _changed_here(self, table_id: int, revision: int, **kwargs: object) -> None:
        """Called in the thread of a page or of admin."""
        if self._loop:
            self._loop.call_soon_threadsafe(self.wake, table_id, revision)
            self._loop.call_soon_threadsafe(self._announce, table_id, revision)

    async def _hear(self, note: Note) -> None:
        if note["type"] == "changed":
            self.wake(note["table"], note["revision"], note["news"])
        elif note["type"] == "hello":
            self.sharing.hear_hello(note)
        elif room := self.rooms.get(note["table"]):
            await room.show(msgspec.convert(note["bend"], Bend))
