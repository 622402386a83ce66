"""Requests that are turned away before any view sees them, each with the reason.

Size is checked here, before any other work: normalising text is quadratic in a run of accents, and
one slow request stops every table.
"""

from typing import Final

from django.conf import settings
from django.contrib.admin.views.main import SEARCH_VAR
from django.core.exceptions import BadRequest, DisallowedHost, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext

from casino.middleware.body_limit import LOGO_ROUTE

MULTIPART: Final = "multipart/form-data"
FORMS: Final = ("application/x-www-form-urlencoded", MULTIPART)
LARGEST_FORM_KIB: Final = 256
# Far over any real one, so that a long paste is still refused by its own form, in place.
LONGEST_FIELD: Final = 16_384
# Each word of a search is a clause of its query, and SQLite fails at a thousand.
LONGEST_SEARCH: Final = 400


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


class BoundedFields(MiddlewareMixin):
    """No view is given an overlong field, whether of a form or of its address."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            # A file is not read into memory, and its route's own limit has been applied.
            has_file = request.content_type == MULTIPART and LOGO_ROUTE.fullmatch(request.path)
            is_form = request.content_type in FORMS and not has_file
            if is_form and _is_api(request) and request.body.lstrip().startswith(b"{"):
                # curl and urllib call JSON a form unless they are told otherwise.
                request.POST = QueryDict()
            elif is_form and len(request.body) > LARGEST_FORM_KIB * 1024:
                message = gettext("A form may have at most %(most)s KiB. Go back and shorten it.")
                return _refuse(request, 413, "bad_message", message % {"most": LARGEST_FORM_KIB})
            fields = [*request.GET.lists(), *request.POST.lists()]
        except (BadRequest, MultiPartParserError, SuspiciousOperation):
            message = gettext("The form or the address is malformed, or has too many fields.")
            return _refuse(request, 400, "bad_message", message)
        for name, values in fields:
            most = LONGEST_SEARCH if name == SEARCH_VAR else LONGEST_FIELD
            if max(map(len, [name, *values])) > most:
                message = gettext(
                    "The field “%(name)s” has over %(most)s characters. Go back and shorten it."
                ) % {"name": name[:40], "most": f"{most:,}"}
                return _refuse(request, 400, "bad_message", message)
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


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _refuse(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if _is_api(request):
        return JsonResponse({"code": code, "message": message}, status=status)
    # A phone shows plain text too small to read. At a wrong address no link or script would work.
    if "text/html" in request.headers.get("Accept", "") and code != "wrong_address":
        referer = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(referer, request.get_host())
        context = {"message": message, "came_from": referer if is_ours else ""}
        return render(request, "table/notices/turned_away.html", context, status=status)
    return HttpResponse(f"{message}\n", "text/plain; charset=utf-8", status=status)
