"""What a table's socket and a night's have in common."""

from typing import Any, Final

from channels.exceptions import StopConsumer
from django.http import HttpRequest
from django.utils import translation

from table.live.vitals import Vitals
from table.live.wire import handshake, limits
from table.live.wire.consumer import LocalConsumer
from table.live.wire.limits import Allowance
from table.live.wire.protocol import Close

LOOK_UP_SECONDS: Final = 8


class BrowserSocket(LocalConsumer):
    def __init__(self, vitals: Vitals) -> None:
        self.vitals = vitals
        self.commands = Allowance(limits.COMMANDS_A_SECOND, limits.BURST)
        self.language = self.address = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.leave()

    async def websocket_connect(self, message: dict[str, Any]) -> None:
        request = handshake.request_of(self.scope)
        if not handshake.is_own_page(request):
            await self.send_if_there({"type": "websocket.close"})
            return
        self.language = translation.get_language_from_request(request)
        self.address = request.META.get("REMOTE_ADDR", "")
        await self.open(request, self.scope["url_route"]["kwargs"]["slug"])

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def open(self, request: HttpRequest, slug: str) -> None:
        """End the handshake of one of our own pages."""
        raise NotImplementedError

    def leave(self) -> None:
        """It may be called at any time, and again."""
        raise NotImplementedError

    async def shut(self, code: Close) -> None:
        self.leave()
        self.vitals.closes[code.name.lower()] += 1
        await self.send_if_there({"type": "websocket.close", "code": int(code)})

    async def send_if_there(self, message: dict[str, Any]) -> None:
        try:
            await self.base_send(message)
        except Exception:
            # A peer can vanish before its disconnect is dispatched. The others must still hear.
            self.leave()
