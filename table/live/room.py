"""One table's sockets in this process, and the fan-out to them."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Final, Protocol
from uuid import UUID

import msgspec
from django.utils import timezone

from table.live import protocol
from table.live.protocol import Bend, Close
from table.live.turn import Report, Request
from table.play import public
from table.play.locked import Message
from table.play.refusals import Refusal, Unavailable
from table.release import BUILD

HEARTBEAT_SECONDS: Final = 5.0
# A change in the number of watchers rides on an early heartbeat, so a crowd costs few frames.
WATCHERS_SECONDS: Final = 0.5


class Socket(Protocol):
    id: UUID
    guest_id: int | None
    greeted: asyncio.Event
    """Set once it has had its first snapshot."""

    async def push(self, frame: str) -> None: ...

    async def shut(self, code: Close) -> None: ...

    def answer(self, id_: str | None, refusal: Refusal | None) -> Message: ...


class Room:
    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.sockets: dict[UUID, Socket] = {}
        self.inbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self.latest: Report | None = None
        self._heartbeat_at = 0.0

    @property
    def revision(self) -> int | None:
        return self.latest.revision if self.latest else None

    def post(self, kind: str, **fields: object) -> None:
        """Leave mail for the table's Dealer."""
        self.inbox.put_nowait({"type": kind, **fields})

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
        frame = protocol.encode(msgspec.to_builtins(bend))
        for socket in self._greeted():
            if socket.id != source:
                await socket.push(frame)

    async def beat(self) -> None:
        """Send a heartbeat, if one is due."""
        now = asyncio.get_running_loop().time()
        if self.latest is None or now < self._heartbeat_at:
            return
        self._heartbeat_at = now + HEARTBEAT_SECONDS
        frame = protocol.encode(
            {
                "type": "heartbeat",
                "latest": self.latest.version,
                "now": public.milliseconds(timezone.now()),
                "watchers": self.latest.watchers,
            }
        )
        for socket in self._greeted():
            await socket.push(frame)

    def _greeted(self) -> list[Socket]:
        return [socket for socket in self.sockets.values() if socket.greeted.is_set()]

    async def _deliver(self, report: Report) -> None:
        """One frame a socket: the events, then any snapshot, then its own answers."""
        now = asyncio.get_running_loop().time()
        if self.latest is None:
            self._heartbeat_at = now + HEARTBEAT_SECONDS
        elif report.watchers != self.latest.watchers:
            self._heartbeat_at = min(self._heartbeat_at, now + WATCHERS_SECONDS)
        self.latest = report
        events = protocol.join(*(commit.messages for commit in report.commits))
        answers = self._answers(report.answers)
        for socket in list(self.sockets.values()):
            greeted, own = socket.greeted.is_set(), answers.get(socket.id, [])
            if socket.id in report.snapshot_for:
                own.insert(0, _snapshot(report, socket.guest_id))
                socket.greeted.set()
            frame = events if greeted else "[]"
            if own:
                frame = protocol.join(frame, protocol.encode(*own))
            if frame != "[]":
                await socket.push(frame)
            if report.closed:
                await socket.shut(Close.TABLE_CLOSED)
            elif code := report.dismissed.get(socket.guest_id or 0):
                await socket.shut(code)

    async def _apologise(self, requests: list[Request]) -> None:
        answers = self._answers((request, Unavailable()) for request in requests)
        for socket in self._greeted():
            if socket.id in answers:
                await socket.push(protocol.encode(*answers[socket.id]))

    def _answers(
        self, outcomes: Iterable[tuple[Request, Refusal | None]]
    ) -> dict[UUID, list[Message]]:
        answers = defaultdict(list)
        for request, refusal in outcomes:
            if socket := self.sockets.get(request.socket):
                answers[socket.id].append(socket.answer(request.id, refusal))
        return answers


def _snapshot(report: Report, guest_id: int | None) -> Message:
    return {**report.snapshot, "build": BUILD, "you": report.you.get(guest_id or 0, {"seat": None})}
