"""Keeps another site's pages from opening a guest's socket."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def is_own_page(request: HttpRequest) -> bool:
    """Whether the handshake's Origin is this site: scheme, host and port."""
    origin = request.headers.get("Origin", "").lower()
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    try:
        host = request.get_host().lower()
    except DisallowedHost:
        return False
    # At the public address only the public scheme will do. Any other is reached without TLS.
    return host != urlsplit(settings.PUBLIC_URL).netloc and origin == f"http://{host}"
