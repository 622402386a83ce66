"""The consumer behind a night's TV, which has no table: it hears of the night and its standings."""

import asyncio
from typing import TYPE_CHECKING, Any, Final

from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import timezone, translation

from table.leaderboard.board import Board
from table.leaderboard.venues import Address
from table.live.patience import Patience
from table.live.standings.following import Feed, standings_feed
from table.live.wire import limits, protocol
from table.live.wire.browser_socket import LOOK_UP_SECONDS, BrowserSocket
from table.live.wire.protocol import Close, FollowStandings, Sync
from table.play.public.standings import NightOverview
from table.play.refusals import BadMessage, Refusal

if TYPE_CHECKING:
    from table.live.process import Process

# With the wait for the next look, that is a table's five seconds between heartbeats.
REPEAT_SECONDS: Final = 4.5


class NightSocket(BrowserSocket):
    def __init__(self, process: "Process") -> None:
        super().__init__(process.counts)
        self.process = process

    async def open(self, request: HttpRequest, slug: str) -> None:
        self.night = Address("nights", slug)
        found = await self._look_up()
        await self.send_if_there({"type": "websocket.accept"})
        if isinstance(found, Close):
            await self.shut(found)
        elif refusal := self._turned_away():
            await self.shut(refusal)
        else:
            self.process.start()
            self.process.night_sockets.add(self)
            self._follow_the_night(board=found, sent_at=asyncio.get_running_loop().time())
            await self._tell(protocol.encoded(_overview(found)))

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        if self not in self.process.night_sockets:
            return
        if not self.commands.take(asyncio.get_running_loop().time()):
            await self.shut(Close.TOO_FAST)
            return
        try:
            id_, incoming = protocol.decode(message.get("text"))
        except protocol.Unreadable as unreadable:
            await self._answer(unreadable.id, unreadable)
            return
        refusal = None
        if isinstance(incoming, FollowStandings):
            feed = standings_feed(self.night, incoming, None, self._tell)
            self.process.following.set((self, "standings"), feed)
        elif isinstance(incoming, Sync):
            self._follow_the_night()
        else:
            refusal = BadMessage(cause="a night's socket takes only `standings` and `sync`")
        await self._answer(id_, refusal)

    async def _look_up(self) -> Board | Close:
        boards = self.process.boards
        try:
            async with Patience(LOOK_UP_SECONDS):
                venue = await boards.venue(self.night)
                return await boards.fresh(venue) if venue else Close.UNKNOWN_TABLE
        except (DatabaseError, TimeoutError):
            return Close.UNAVAILABLE

    def _turned_away(self) -> Close | None:
        if self.process.draining:
            return Close.UNAVAILABLE
        watchers = [socket.address for socket in self.process.night_sockets]
        full = len(watchers) >= limits.WATCHERS_A_TABLE
        crowded = watchers.count(self.address) >= limits.WATCHERS_AN_ADDRESS
        return Close.TOO_MANY_WATCHERS if full or crowded else None

    def _follow_the_night(self, board: Board | None = None, sent_at: float = 0) -> None:
        feed = Feed(self.night, _overview, self._tell, None, REPEAT_SECONDS, board, sent_at)
        self.process.following.set((self, "night"), feed)

    async def _answer(self, id_: str | None, refusal: Refusal | None) -> None:
        with translation.override(self.language):
            answer = protocol.encoded(protocol.answer(id_, refusal))
        await self._tell(answer)

    async def _tell(self, message: str) -> None:
        self.vitals.frames += 1
        await self.send_if_there({"type": "websocket.send", "text": f"[{message}]"})

    def leave(self) -> None:
        self.process.night_sockets.discard(self)
        for kind in ("night", "standings"):
            self.process.following.set((self, kind), None)


def _overview(board: Board) -> NightOverview:
    return board.overview(timezone.now())
