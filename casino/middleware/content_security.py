"""The Content-Security-Policy: a page may load and reach only this site, and run nothing inline."""

from contextlib import suppress
from typing import Final

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers["Content-Security-Policy"] = " ".join([POLICY, *_sockets(request)])
        return response


def _sockets(request: HttpRequest) -> list[str]:
    """Older Safari does not count a site's own sockets as 'self'."""
    sites = [settings.PUBLIC_URL] if settings.PUBLIC_URL else []
    if not settings.PUBLIC_URL.startswith("https:"):
        with suppress(DisallowedHost):
            sites.append(f"http://{request.get_host()}")
    # A policy cannot name an IPv6 address, or a host with an underscore.
    return sorted({site.replace("http", "ws", 1) for site in sites if not {"[", "_"} & {*site}})
