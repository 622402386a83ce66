"""Requests that are turned away before any view sees them, each with the reason."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext


class KnownHostsOnly(MiddlewareMixin):
    """Django's own answer is a bare "Bad Request", and a traceback in the host's terminal."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            if settings.PUBLIC_URL:
                return _refuse(request, 400, "wrong_address", _go_to_public_url())
            return _refuse(request, 400, "wrong_address", "The Host header is not a host's name.")
        # TLS ends at the proxy, so Django's CSRF check would take the plain-HTTP twin for us.
        origin = request.headers.get("Origin", "")
        if origin.startswith("http:") and origin.replace(":", "s:", 1) == settings.PUBLIC_URL:
            return csrf_failure(request)
        return None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    if settings.PUBLIC_URL and origin and origin != settings.PUBLIC_URL:
        message = _go_to_public_url()
    elif not settings.PUBLIC_URL and reason.startswith("Origin") and origin.startswith("http"):
        # The origin is not repeated as the value to use: it may be a stranger's.
        message = gettext(
            "This page's address is not one that the server knows. Behind a tunnel or proxy, "
            "the host must start it with --public-url and the address that guests use."
        )
    else:
        message = gettext("This page has expired, or cookies are off. Reload it and try again.")
    return _refuse(request, 403, "csrf_failed", message)


def _go_to_public_url() -> str:
    return gettext(
        "These tables are at %(address)s. If that address has changed, the host must start the "
        "server again with the new --public-url."
    ) % {"address": settings.PUBLIC_URL}


def _refuse(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    return HttpResponse(f"{message}\n", "text/plain; charset=utf-8", status=status)
