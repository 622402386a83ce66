"""The consumer behind one browser's socket."""

import asyncio
import logging
from io import BytesIO
from typing import Any, Final
from uuid import uuid4

from channels.exceptions import StopConsumer
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import translation

from table.live import protocol
from table.live.allowance import Allowance
from table.live.consumer import LocalConsumer
from table.live.house import House
from table.live.origin import is_own_page
from table.live.protocol import Bend, Close
from table.live.room import Room
from table.live.turn import Request
from table.models import Phase, Table
from table.play import guests
from table.play.locked import Message
from table.play.refusals import Refusal, TooFast

logger = logging.getLogger(__name__)

COMMANDS_A_SECOND: Final = 30
BENDS_A_SECOND: Final = 40
BURST: Final = 60
GREETING_SECONDS: Final = 8
# Django parses some others as it builds a request, and raises if they are malformed.
HEADERS_READ: Final = {b"accept-language", b"cookie", b"host", b"origin"}


class TableSocket(LocalConsumer):
    def __init__(self, house: House, *, screen: bool = False) -> None:
        """A `screen` only watches: a TV on a guest's laptop must not keep that guest present."""
        self.house, self.screen = house, screen
        self.id = uuid4()
        self.guest_id: int | None = None
        self.language = ""
        self.room: Room | None = None
        self.greeted = asyncio.Event()
        self.commands = Allowance(COMMANDS_A_SECOND, BURST)
        self.bends = Allowance(BENDS_A_SECOND, BURST)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Channels skips the disconnect handler after an exception or a cancellation.
            self._leave_room()

    async def websocket_connect(self, message: dict[str, Any]) -> None:
        headers = [(name, value) for name, value in self.scope["headers"] if name in HEADERS_READ]
        page = {**self.scope, "method": "GET", "headers": headers, "query_string": b""}
        request = ASGIRequest(page, BytesIO())
        if not is_own_page(request):
            await self.send({"type": "websocket.close"})
            return
        await self.send({"type": "websocket.accept"})
        self.language = translation.get_language_from_request(request)
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                await self._enter(request)
        except (DatabaseError, TimeoutError) as error:
            logger.warning("A socket could not be given its table: %r", error)
            await self.shut(Close.UNAVAILABLE)

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        if self.room is None:
            return
        now = asyncio.get_running_loop().time()
        try:
            id_, wish = protocol.decode(message.get("text"))
        except protocol.Unreadable as unreadable:
            await self._refuse(unreadable.id, unreadable if self.commands.take(now) else TooFast())
            return
        if isinstance(wish, Bend):
            if self.bends.take(now) and self.room.may_bend(self.guest_id, wish):
                await self.house.bend(self.room, wish, self.id)
        elif self.commands.take(now):
            self.room.post("request", request=Request(self.id, self.guest_id, id_, wish))
        else:
            await self._refuse(id_, TooFast())

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def push(self, frame: str) -> None:
        if self.room:
            await self._send_if_there({"type": "websocket.send", "text": frame})

    async def shut(self, code: Close) -> None:
        self._leave_room()
        await self._send_if_there({"type": "websocket.close", "code": int(code)})

    def answer(self, id_: str | None, refusal: Refusal | None) -> Message:
        if refusal is None:
            return protocol.answer(id_, None)
        with translation.override(self.language):
            return protocol.answer(id_, refusal)

    async def _enter(self, request: HttpRequest) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        secret = None if self.screen else request.COOKIES.get(guests.COOKIE)
        tables = Table.objects.filter(slug=slug).values_list("pk", "round__phase")
        table, guest = await self.house.reader.read(lambda: (tables.first(), guests.find(secret)))
        if table is None:
            await self.shut(Close.UNKNOWN_TABLE)
        elif table[1] == Phase.CLOSED:
            await self.shut(Close.TABLE_CLOSED)
        elif guest and guest.banned:
            await self.shut(Close.BANNED)
        else:
            self.guest_id = guest.pk if guest else None
            self.room = self.house.room(table[0])
            self.room.sockets[self.id] = self
            self.room.post("socket.opened", socket=self.id, guest_id=self.guest_id)
            # Frames wait in the server's queue meanwhile, so no answer precedes the snapshot.
            await self.greeted.wait()
            # A ban, or a move to another device, could not see a socket that was still opening.
            if guest and self.room:
                guest = await self.house.reader.read(lambda: guests.find(secret))
                if guest is None or guest.banned:
                    await self.shut(Close.BANNED if guest else Close.GUEST_CHANGED)

    async def _send_if_there(self, message: dict[str, Any]) -> None:
        try:
            await self.send(message)
        except Exception:
            # A peer can vanish before its disconnect is dispatched. The others must still hear.
            self._leave_room()

    async def _refuse(self, id_: str | None, refusal: Refusal) -> None:
        await self.push(protocol.encode(self.answer(id_, refusal)))

    def _leave_room(self) -> None:
        self.greeted.set()
        if self.room:
            del self.room.sockets[self.id]
            self.room.post("socket.closed", socket=self.id)
            self.room = None
