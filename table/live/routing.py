"""The addresses of sockets."""

from typing import Any

from channels.exceptions import StopConsumer
from channels.routing import URLRouter
from django.urls import re_path

from table.live.process import Process
from table.live.socket import TableSocket
from table.live.standings.night_socket import NightSocket
from table.live.wire.consumer import LocalConsumer


class NoSuchSocket(LocalConsumer):
    """Refuses the handshake at any other address."""

    async def dispatch(self, message: dict[str, Any]) -> None:
        await self.send({"type": "websocket.close"})
        raise StopConsumer


def sockets(process: Process) -> URLRouter:
    consumers: dict[str, Any] = {
        r"^ws/tables/(?P<slug>[^/\x00]+)/$": TableSocket.as_asgi(process=process),
        r"^ws/tables/(?P<slug>[^/\x00]+)/screen/$": TableSocket.as_asgi(
            process=process, screen=True
        ),
        r"^ws/nights/(?P<slug>[^/\x00]+)/$": NightSocket.as_asgi(process=process),
        "": NoSuchSocket.as_asgi(),
    }
    routes: list[Any] = [re_path(pattern, consumer) for pattern, consumer in consumers.items()]
    return URLRouter(routes)
