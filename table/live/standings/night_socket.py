"""The consumer behind a night's TV, which has no table: it hears of the night and its standings."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final

from channels.exceptions import StopConsumer
from django.db import Error as DatabaseError
from django.utils import timezone, translation

from table.leaderboard.board import Board
from table.leaderboard.venues import Address
from table.live.patience import patience
from table.live.standings.following import Feed, standings_feed
from table.live.wire import handshake, limits, protocol
from table.live.wire.consumer import LocalConsumer
from table.live.wire.limits import Allowance
from table.live.wire.protocol import Close, FollowStandings, Sync
from table.play.public.standings import NightOverview
from table.play.refusals import BadMessage, Refusal

if TYPE_CHECKING:
    from table.live.process import Process

LOOK_UP_SECONDS: Final = 8
# With the wait for the next look, that is a table's five seconds between heartbeats.
REPEAT_SECONDS: Final = 4.5


class NightSocket(LocalConsumer):
    def __init__(self, process: "Process") -> None:
        self.process = process
        self.commands = Allowance(limits.COMMANDS_A_SECOND, limits.BURST)
        self.language = self.address = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.night = Address("nights", scope["url_route"]["kwargs"]["slug"])
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()

    async def websocket_connect(self, message: dict[str, Any]) -> None:
        request = handshake.request_of(self.scope)
        if not handshake.is_own_page(request):
            await self._send_if_there({"type": "websocket.close"})
            return
        self.language = translation.get_language_from_request(request)
        self.address = request.META.get("REMOTE_ADDR", "")
        found = await self._look_up()
        await self._send_if_there({"type": "websocket.accept"})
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

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def shut(self, code: Close) -> None:
        self._leave()
        self.process.counts.closes[code.name.lower()] += 1
        await self._send_if_there({"type": "websocket.close", "code": int(code)})

    async def _look_up(self) -> Board | Close:
        boards = self.process.boards
        try:
            async with patience(LOOK_UP_SECONDS):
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
        self.process.counts.frames += 1
        await self._send_if_there({"type": "websocket.send", "text": f"[{message}]"})

    async def _send_if_there(self, message: dict[str, Any]) -> None:
        # A peer can vanish before its disconnect is dispatched. The others must still hear.
        with suppress(Exception):
            await self.base_send(message)

    def _leave(self) -> None:
        self.process.night_sockets.discard(self)
        for kind in ("night", "standings"):
            self.process.following.set((self, kind), None)


def _overview(board: Board) -> NightOverview:
    return board.overview(timezone.now())
