"""The standings' routes, from the board that the process keeps.

They come before Django, whose way to a view costs many times the whole answer. Whatever is not a
plain success is left to Django, which has the same routes.
"""

import re
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any, Final, NamedTuple, TypeAlias, cast

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django.utils.http import http_date

from casino.middleware.turning_away import LONGEST_SEARCH
from table.leaderboard.board import Board
from table.leaderboard.venues import Address, Kind
from table.live.patience import Patience
from table.live.standings.boards import Boards

Headers: TypeAlias = tuple[tuple[bytes, bytes], ...]

ROUTE: Final = re.compile(r"/api/(nights|tables)/([-a-zA-Z0-9_]{1,200})/standings")
# All that the middleware looks at in such a request, but for the language's cookie.
HEEDED: Final = {b"accept-encoding", b"accept-language", b"host", b"origin"}
LONGEST_HEEDED: Final = 1000
SHORTEST_GZIPPED: Final = 200
PATIENCE_SECONDS: Final = 6


class _Asking(NamedTuple):
    """All that decides the headers of an answer."""

    scheme: str
    headers: Headers
    language: str | None


def with_standings(pages: Any, boards: Boards) -> Any:
    headers_for = lru_cache(256)(_Rehearsal().headers)

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        route = ROUTE.fullmatch(scope["path"])
        asking = route and _asking(scope)
        board = None
        if route and asking and headers_for(asking, SHORTEST_GZIPPED):
            board = await _board(boards, Address(cast(Kind, route[1]), route[2]))
        if not (board and asking):
            await pages(scope, receive, send)
            return
        now, document = timezone.now(), board.document
        usual = headers_for(asking, SHORTEST_GZIPPED * (document.length(now) >= SHORTEST_GZIPPED))
        gzipped = (b"Content-Encoding", b"gzip") in usual
        body = document.gzipped(now) if gzipped else document.plain(now)
        own = ((b"Expires", http_date().encode()), (b"Content-Length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": 200, "headers": [*usual, *own]})
        await send({"type": "http.response.body", "body": body})

    return application


def _asking(scope: dict[str, Any]) -> _Asking | None:
    """None if Django might refuse it for its method, its body or its query."""
    if scope["method"] not in ("GET", "HEAD") or len(scope["query_string"]) > LONGEST_SEARCH:
        return None
    heeded, language = [], None
    for name, value in scope["headers"]:
        if name in HEEDED:
            heeded.append((name, value))
        elif name == b"cookie" and settings.LANGUAGE_COOKIE_NAME.encode() in value:
            language = parse_cookie(value.decode("latin-1")).get(settings.LANGUAGE_COOKIE_NAME)
        elif name in (b"content-length", b"transfer-encoding") and value != b"0":
            return None
    length = sum(len(value) for _, value in heeded) + len(language or "")
    if length > LONGEST_HEEDED or b"host" not in dict(heeded):
        return None
    return _Asking(scope.get("scheme", "http"), tuple(heeded), language)


async def _board(boards: Boards, address: Address) -> Board | None:
    with suppress(DatabaseError, TimeoutError):
        async with Patience(PATIENCE_SECONDS):
            venue = await boards.venue(address)
            return await boards.fresh(venue) if venue else None
    return None


class _Rehearsal(BaseHandler):
    """The site's own middleware round a view that needs no database, so that the two ways agree."""

    def __init__(self) -> None:
        self.load_middleware()

    def headers(self, asking: _Asking, length: int) -> Headers:
        """Those of a success with a body of about this length. None, if it would be refused."""
        scope = {"method": "GET", "path": "/api/", "scheme": asking.scheme}
        request = ASGIRequest(scope | {"headers": asking.headers}, BytesIO())
        if asking.language:
            request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = asking.language
        vars(request)["answer"] = b" " * length
        with translation.override(None):
            response = self.get_response(request)
        varying = ("Content-Length", "Expires")
        steady = [(name, value) for name, value in response.items() if name not in varying]
        encoded = tuple((name.encode(), value.encode("latin-1")) for name, value in steady)
        return encoded if response.status_code == 200 else ()

    def _get_response(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponse(vars(request)["answer"], content_type="application/json")
        add_never_cache_headers(response)
        return response
