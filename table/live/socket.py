"""The consumer behind one browser's socket."""

import asyncio
from functools import partial
from typing import Any
from uuid import uuid4

from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import translation

from table import cookies
from table.leaderboard.venues import Address
from table.live.dealers.mail import Request
from table.live.dealers.room import Room
from table.live.patience import Patience
from table.live.process import Process
from table.live.standings.following import standings_feed
from table.live.wire import handshake, limits, line, protocol
from table.live.wire.browser_socket import LOOK_UP_SECONDS, BrowserSocket
from table.live.wire.limits import Allowance
from table.live.wire.protocol import Close, FollowStandings, Sync
from table.play.commands import AnyCommand
from table.play.public.messages import Bend
from table.play.refusals import Refusal, TooFast, Unavailable


class TableSocket(BrowserSocket):
    def __init__(self, process: Process, *, screen: bool = False) -> None:
        """A `screen` only watches: a TV on a guest's laptop must not keep that guest present."""
        super().__init__(process.counts)
        self.process, self.screen = process, screen
        self.id = uuid4()
        self.guest_id: int | None = None
        self.secrets: list[str] = []
        self.room: Room | None = None
        self.line: line.Line | None = None
        self.greeted = False
        self.unsent: list[str] = []
        self.unanswered = 0
        self.bends = Allowance(limits.BENDS_A_SECOND, limits.BURST)
        self.excess = Allowance(limits.EXCESS_A_SECOND, limits.EXCESS_BURST)

    async def open(self, request: HttpRequest, slug: str) -> None:
        self.slug = slug
        self.secrets = [] if self.screen else cookies.guest_secrets(request)
        # Before the handshake ends, so that no frames can pile up while the database is slow.
        found = await self._look_up()
        await self.send_if_there({"type": "websocket.accept"})
        if isinstance(found, Close):
            await self.shut(found)
            return
        table_id, self.guest_id = found
        if refusal := self.process.turns_away(table_id, self):
            await self.shut(refusal)
        else:
            self.room = self.process.admit(table_id, self)
            self.line = line.of(self.scope)

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        if self.room is None:
            return
        now, text = asyncio.get_running_loop().time(), message.get("text")
        weight = len(text or message.get("bytes") or "") // limits.EXCESS_CHARACTERS + 1
        try:
            id_, incoming = protocol.decode(text)
        except protocol.Unreadable as unreadable:
            refusal = unreadable if self.commands.take(now) else TooFast()
            await self._refuse(unreadable.id, refusal, now, weight)
            return
        if isinstance(incoming, Bend):
            if self.bends.take(now):
                if self.room.may_bend(self.guest_id, incoming):
                    await self.process.bend(self.room, incoming, self.id)
            elif not self.excess.take(now, weight):
                await self.shut(Close.TOO_FAST)
        elif not self.commands.take(now):
            await self._refuse(id_, TooFast(), now, weight)
        elif isinstance(incoming, FollowStandings):
            await self._follow_standings(id_, incoming)
        elif self._is_backed_up():
            await self._refuse(id_, Unavailable(), now, weight)
        else:
            self._post(self.room, id_, incoming)

    def _take_from_line(self, text: str) -> bool:
        """Only a command that is let through, as nearly all are. The rest may need a task."""
        if not self.room or self._is_backed_up():
            return False
        try:
            id_, incoming = protocol.decode(text)
        except protocol.Unreadable:
            return False
        if isinstance(incoming, (Bend, FollowStandings)):
            return False
        if allowed := self.commands.take(asyncio.get_running_loop().time()):
            self._post(self.room, id_, incoming)
        return allowed

    def _is_backed_up(self) -> bool:
        return self.process.draining or self.unanswered >= limits.UNANSWERED

    def _post(self, room: Room, id_: str, command: AnyCommand | Sync) -> None:
        self.unanswered += 1
        request = Request(self.id, self.guest_id, id_, command, self.process.chores.last_awake())
        room.post_at_tick(self.process.tick_of(room), "request", request=request)

    def greet(self, snapshot: str) -> None:
        if self.greeted:
            self.unsent.append(snapshot)
            return
        self.greeted = True
        self.unsent.insert(0, snapshot)
        if self.line and self.room:
            self.line.listen(self._take_from_line, self.process.tick_of(self.room).call_at_end)
        if self.guest_id:
            self.process.spawn(self._look_again())

    def answer(self, id_: str | None, refusal: Refusal | None) -> None:
        self.vitals.answers[refusal.code if refusal else "ok"] += 1
        if refusal is None:
            self.unsent.append(protocol.encoded(protocol.answer(id_, None)))
        else:
            with translation.override(self.language):
                self.unsent.append(protocol.encoded(protocol.answer(id_, refusal)))

    async def flush(self) -> None:
        """Nothing goes before the first snapshot."""
        if self.unsent and self.greeted and self.room:
            frame = f"[{','.join(self.unsent)}]"
            self.unsent.clear()
            self.vitals.frames += 1
            if self.line:
                self.line.send_text(frame)
            else:
                await self.send_if_there({"type": "websocket.send", "text": frame})

    async def shut(self, code: Close) -> None:
        await self.flush()
        await super().shut(code)

    async def _follow_standings(self, id_: str, asked: FollowStandings) -> None:
        table = Address("tables", self.slug)
        feed = standings_feed(table, asked, self.guest_id, self._tell, self.room)
        self.process.following.set(self, feed)
        self.answer(id_, None)
        await self.flush()

    async def _tell(self, message: str) -> None:
        self.unsent.append(message)
        await self.flush()

    async def _look_up(self) -> tuple[int, int | None] | Close:
        try:
            async with Patience(LOOK_UP_SECONDS):
                return await self.process.reader.read(
                    partial(handshake.look_up, self.slug, self.secrets)
                )
        except (DatabaseError, TimeoutError):
            return Close.UNAVAILABLE

    async def _look_again(self) -> None:
        """A ban, or a move to another device, could not see a socket that was still opening."""
        found = await self._look_up()
        while self.room and found == Close.UNAVAILABLE:
            await asyncio.sleep(1)
            found = await self._look_up()
        if self.room and isinstance(found, Close):
            await self.shut(found)
        elif self.room and found != (self.room.table_id, self.guest_id):
            await self.shut(Close.GUEST_CHANGED)

    async def _refuse(self, id_: str | None, refusal: Refusal, now: float, weight: int) -> None:
        if self.excess.take(now, weight):
            self.answer(id_, refusal)
            await self.flush()
        else:
            await self.shut(Close.TOO_FAST)

    def leave(self) -> None:
        if self.room:
            self.process.following.set(self, None)
            self.process.release(self.room, self)
            self.room = None
