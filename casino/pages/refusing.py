"""Answers for a request that gets no thread. They are made on the loop, and must be cheap."""

import random
from functools import cache
from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation

from table.play.refusals import HouseFull, Refusal, Unavailable

# At random, so that a crowd does not come back in the same instant.
BUSY_SECONDS: Final = (3, 8)
FULL_SECONDS: Final = (10, 30)
HEADERS: Final = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


def busy(request: HttpRequest) -> HttpResponse:
    return _refusal(request, Unavailable(), random.randint(*BUSY_SECONDS))


def full(request: HttpRequest) -> HttpResponse:
    return _refusal(request, HouseFull(), random.randint(*FULL_SECONDS))


def _refusal(request: HttpRequest, refusal: Refusal, seconds: int) -> HttpResponse:
    language = translation.get_language_from_request(request)
    headers = {**HEADERS, "Retry-After": str(seconds)}
    if request.path.startswith("/api/"):
        with translation.override(language):
            answer = {"code": refusal.code, "message": refusal.sentence()}
        return JsonResponse(answer, status=503, headers=headers)
    # A form cannot be sent again by a header.
    if again := request.method == "GET":
        headers["Refresh"] = str(seconds)
    return HttpResponse(_page(refusal.code, language, again=again), status=503, headers=headers)


@cache
def _page(code: str, language: str, *, again: bool) -> bytes:
    with translation.override(language):
        return render_to_string("table/notices/wait.html", {"code": code, "again": again}).encode()
