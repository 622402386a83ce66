"""Who is opening a socket, from which page, and at which table."""

from io import BytesIO
from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from table.live.wire.protocol import Close
from table.models import Phase
from table.play.house import guests
from table.play.store import rows

# Django parses some others as it builds a request, and raises if they are malformed.
HEADERS_READ: Final = {b"accept-language", b"cookie", b"host", b"origin"}
TABLE: Final = (
    "SELECT id, phase, CASE WHEN guest_opened THEN night_id END"
    " FROM table_table JOIN table_round ON table_id = id WHERE slug = %s"
)


def request_of(scope: Any) -> HttpRequest:
    headers = [(name, value) for name, value in scope["headers"] if name in HEADERS_READ]
    page = {**scope, "method": "GET", "headers": headers, "query_string": b""}
    return ASGIRequest(page, BytesIO())


def look_up(slug: str, secrets: list[str]) -> tuple[int, int | None] | Close:
    """The table and the guest, if there is one, or else why the socket must close."""
    found = rows.select(TABLE, slug)
    if not found:
        return Close.UNKNOWN_TABLE
    [(table_id, phase, private_night)] = found
    if phase == Phase.CLOSED:
        return Close.TABLE_CLOSED
    guest = guests.look_up(secrets)
    if guest and guests.is_shut_out(guest, private_night):
        return Close.BANNED
    return table_id, guest.pk if guest else None


def is_own_page(request: HttpRequest) -> bool:
    """Whether the handshake's Origin is this site: scheme, host and port.

    That keeps another site's pages from opening a guest's socket.
    """
    origin = request.headers.get("Origin", "").lower()
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    try:
        host = request.get_host().lower()
    except DisallowedHost:
        return False
    # At the public address only the public scheme will do. Any other is reached without TLS.
    return host != urlsplit(settings.PUBLIC_URL).netloc and origin == f"http://{host}"
