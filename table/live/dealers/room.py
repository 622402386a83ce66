"""One table's sockets in this process, and the fan-out to them.

Each process writes to its own sockets: the channel layer would cost a queue and an encoding each.
"""

import asyncio
from collections.abc import Iterable
from typing import Any, Final, Protocol
from uuid import UUID

from django.utils import timezone

from table.live.dealers.mail import Request
from table.live.dealers.report import Report
from table.live.dealers.tick import Tick
from table.live.vitals import Vitals
from table.live.wire import limits, protocol
from table.live.wire.protocol import Close
from table.play import show
from table.play.public import parts
from table.play.public.messages import Bend, Heartbeat
from table.play.refusals import Refusal, Unavailable
from table.release import BUILD

HEARTBEAT_SECONDS: Final = 5.0
# A heartbeat that is due this soon goes with the events, rather than in a frame of its own.
HEARTBEAT_RIDES_SECONDS: Final = 2.5
# A change in the number of watchers rides on an early heartbeat, so a crowd costs few frames.
WATCHERS_SECONDS: Final = 0.5

# The first to come, and anyone seated or answered, hear at once. The rest are the gallery, which
# hears less often and a few at a time, so that a crowd never keeps the seats waiting.
FRONT_ROW: Final = 40
GALLERY_SECONDS: Final = 0.25
GALLERY_AT_A_TIME: Final = 10
GALLERY_PAUSE_SECONDS: Final = 0.001


class Socket(Protocol):
    id: UUID
    guest_id: int | None
    address: str
    greeted: bool
    """Whether it has had its first snapshot."""
    unsent: list[str]
    """Messages in JSON, each item one or several with commas between."""
    unanswered: int

    def greet(self, snapshot: str) -> None: ...

    def answer(self, id_: str | None, refusal: Refusal | None) -> None: ...

    async def flush(self) -> None: ...

    async def shut(self, code: Close) -> None: ...


class Room:
    def __init__(self, table_id: int, vitals: Vitals) -> None:
        self.table_id, self.vitals = table_id, vitals
        self.sockets: dict[UUID, Socket] = {}
        self._guests: dict[UUID, int | None] | None = None
        self.inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._held: list[dict[str, Any]] = []
        self.in_night = False
        self.latest: Report | None = None
        self._heartbeat_at = 0.0
        self._gallery: asyncio.Task[None] | None = None

    @property
    def revision(self) -> int | None:
        return self.latest.revision if self.latest else None

    def post(self, kind: str, **fields: object) -> None:
        """Leave mail for the table's Dealer."""
        self._hand_over()
        self.inbox.put_nowait({"type": kind, **fields})

    def post_at_tick(self, tick: Tick, kind: str, **fields: object) -> None:
        """For mail that must wait for the tick anyway. Dealers cost less if they wake together."""
        if not self._held:
            tick.call_at_end(self._hand_over)
        self._held.append({"type": kind, **fields})

    def _hand_over(self) -> None:
        for letter in self._held:
            self.inbox.put_nowait(letter)
        self._held.clear()

    @property
    def has_mail(self) -> bool:
        return bool(self._held) or not self.inbox.empty()

    def add(self, socket: Socket) -> None:
        self.sockets[socket.id], self._guests = socket, None

    def remove(self, socket: Socket) -> None:
        del self.sockets[socket.id]
        self._guests = None

    def guests(self) -> dict[UUID, int | None]:
        """Each socket's guest. It is replaced and never changed, so another thread may read it."""
        if self._guests is None:
            self._guests = {id_: socket.guest_id for id_, socket in self.sockets.items()}
        return self._guests

    def has_room_for(self, newcomer: Socket) -> bool:
        seated = self.latest.seated if self.latest else ()
        if newcomer.guest_id in seated or len(self.sockets) < limits.WATCHERS_AN_ADDRESS:
            return True
        watchers = [one.address for one in self.sockets.values() if one.guest_id not in seated]
        neighbours = watchers.count(newcomer.address)
        return len(watchers) < limits.WATCHERS_A_TABLE and neighbours < limits.WATCHERS_AN_ADDRESS

    async def fan_out(self, message: dict[str, Any]) -> None:
        """The Dealer's `send`."""
        if message["type"] == "report":
            await self._deliver(message["report"])
        else:
            await self._apologise(message["requests"])

    def may_bend(self, guest_id: int | None, bend: Bend) -> bool:
        squeeze = self.latest and self.latest.squeeze
        if not squeeze:
            return False
        card = (squeeze["hand"], squeeze["side"], squeeze["index"])
        return squeeze["tag"] == guest_id and card == (bend.hand, bend.side, bend.index)

    async def show(self, bend: Bend, source: UUID | None = None) -> None:
        self._tell(protocol.encoded(bend), source)
        await self._flush()

    async def beat(self, now: float) -> None:
        """Send a heartbeat, if one is due."""
        if self.latest and now >= self._heartbeat_at:
            self._tell(self._heartbeat(self.latest, now))
            await self._flush()

    def _heartbeat(self, report: Report, now: float) -> str:
        self._heartbeat_at = now + HEARTBEAT_SECONDS
        time = show.milliseconds(timezone.now())
        return protocol.encoded(Heartbeat(report.version, time, report.watchers))

    async def _deliver(self, report: Report) -> None:
        """One frame a socket: the events, then any snapshot, then its own answers."""
        now = asyncio.get_running_loop().time()
        if self.latest is None:
            self._heartbeat_at = now + HEARTBEAT_SECONDS
        elif report.watchers != self.latest.watchers:
            self._heartbeat_at = min(self._heartbeat_at, now + WATCHERS_SECONDS)
        self.latest = report
        if report.table:
            self.in_night = report.table.row.night_id is not None
        if events := [one.messages[1:-1] for one in report.commits if one.messages != "[]"]:
            if now + HEARTBEAT_RIDES_SECONDS >= self._heartbeat_at:
                events.append(self._heartbeat(report, now))
            self._tell(",".join(events))
        await self._flush(self._snapshots(report) | self._answer(report.answers))
        if report.closed or report.dismissed:
            for socket in list(self.sockets.values()):
                if report.closed:
                    await socket.shut(Close.TABLE_CLOSED)
                elif code := report.dismissed.get(socket.guest_id or 0):
                    await socket.shut(code)
        # It is kept for its figures, and an idle table need not keep a snapshot too.
        report.snapshot, report.you, report.answers, report.commits = None, {}, [], []

    async def _apologise(self, requests: list[Request]) -> None:
        for socket in list(self.sockets.values()):
            if not socket.greeted:
                await socket.shut(Close.UNAVAILABLE)
        await self._flush(self._answer((request, Unavailable()) for request in requests))

    def _tell(self, messages: str, but: UUID | None = None) -> None:
        for socket in self.sockets.values():
            if socket.greeted and socket.id is not but:
                socket.unsent.append(messages)

    def _snapshots(self, report: Report) -> set[Socket]:
        """Returns the sockets for which this is the first."""
        if not report.snapshot:
            return set()
        shared = protocol.encoded(report.snapshot).removesuffix("}")
        sockets = [self.sockets[id_] for id_ in report.snapshot_for if id_ in self.sockets]
        newcomers = {socket for socket in sockets if not socket.greeted}
        for socket in sockets:
            you = protocol.encoded(report.you.get(socket.guest_id or 0, parts.Nameless()))
            own = report.own_snapshot(socket.guest_id)
            table = protocol.encoded(own).removesuffix("}") if own else shared
            socket.greet(f'{table},"build":"{BUILD}","you":{you}}}')
        return newcomers

    def _answer(self, outcomes: Iterable[tuple[Request, Refusal | None]]) -> set[Socket]:
        answered = set()
        for request, refusal in outcomes:
            if socket := self.sockets.get(request.socket):
                socket.unanswered -= 1
                socket.answer(request.id, refusal)
                answered.add(socket)
        return answered

    async def _flush(self, urgent: set[Socket] | None = None) -> None:
        sockets = list(self.sockets.values())
        if len(sockets) > FRONT_ROW:
            seated = self.latest.seated if self.latest else ()
            behind = [socket for socket in sockets[FRONT_ROW:] if socket.guest_id in seated]
            sockets = [*behind, *sockets[:FRONT_ROW], *(urgent or ())]
            if self._gallery is None or self._gallery.done():
                self._gallery = asyncio.create_task(self._serve_gallery())
        for socket in sockets:
            await socket.flush()

    async def _serve_gallery(self) -> None:
        while any(socket.greeted and socket.unsent for socket in self.sockets.values()):
            await asyncio.sleep(GALLERY_SECONDS)
            for count, socket in enumerate(list(self.sockets.values()), start=1):
                await socket.flush()
                if count % GALLERY_AT_A_TIME == 0:
                    await asyncio.sleep(GALLERY_PAUSE_SECONDS)
