"""A full house's answers to the requests that a crowd repeats, made straight from their bytes.

Whatever is unusual gets no answer here, and meets the same rules in the application.
"""

import re
from base64 import b64encode
from hashlib import sha1
from typing import Final

from django.http import HttpRequest

from casino.pages import refusing
from table.live.crowds.usher import Usher
from table.live.wire import handshake
from table.live.wire.protocol import Close

# The sockets, and the pages that open them.
KNOCK: Final = re.compile(
    rb"GET (?P<path>/|(?P<socket>/ws)?/(?:tables|nights)/[-\w]+/(?:screen/)?)(?:\?\S*)? HTTP/1\.1"
)
# RFC 6455, sections 4.2.2 and 5.5.1. A browser is told a close code only by a socket that opens.
KEY_SUFFIX: Final = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
OPENS: Final = (
    b"HTTP/1.1 101 Switching Protocols\r\n"
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n"
)
CLOSES: Final = b"\x88\x02" + Close.TOO_MANY_WATCHERS.to_bytes(2)


class Knocks:
    def __init__(self, usher: Usher) -> None:
        self._usher = usher

    @property
    def is_full(self) -> bool:
        return self._usher.is_full

    async def refusal(self, request: bytes) -> bytes | None:
        head, ended, more = request.partition(b"\r\n\r\n")
        first, *lines = head.split(b"\r\n")
        knock = KNOCK.fullmatch(first)
        if not (knock and ended) or more:
            return None
        fields = (line.partition(b":") for line in lines)
        headers = [(name.lower(), value.strip()) for name, _, value in fields]
        key = dict(headers).get(b"sec-websocket-key")
        if bool(key) != bool(knock["socket"]):
            return None
        caller = handshake.request_of({"path": knock["path"].decode(), "headers": headers})
        if await self._usher.goes_ahead(caller) or not self.is_full:
            return None
        self._usher.vitals.turned_away["socket" if key else "page"] += 1
        return _no_socket(key) if key else _no_page(caller)


def _no_socket(key: bytes) -> bytes:
    return OPENS % b64encode(sha1(key + KEY_SUFFIX, usedforsecurity=False).digest()) + CLOSES


def _no_page(caller: HttpRequest) -> bytes:
    page = refusing.full(caller)
    page["Content-Length"], page["Connection"] = len(page.content), "close"
    return b"HTTP/1.1 503 Service Unavailable\r\n" + page.serialize()
