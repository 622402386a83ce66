"""Downloads of the hands, the ledger and the standings."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice
from typing import Final

from asgiref.sync import sync_to_async
from django.core.exceptions import PermissionDenied
from django.http import (
    Http404,
    HttpRequest,
    HttpResponseBadRequest,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.utils import timezone
from django.utils.http import content_disposition_header

from table.admin.scope_form import ScopeForm
from table.books import exports, spreadsheet

ROWS: Final = {"hands": exports.hands, "ledger": exports.ledger, "standings": exports.rankings}
READERS: Final = {
    "hands": ("table.view_hand",),
    "ledger": ("table.view_entry",),
    "standings": ("table.view_hand", "table.view_entry"),
}


def allowed(request: HttpRequest) -> list[str]:
    return [name for name in ROWS if any(map(request.user.has_perm, READERS[name]))]


def download(request: HttpRequest, name: str) -> HttpResponseBase:
    if name not in ROWS:
        raise Http404
    if name not in allowed(request):
        raise PermissionDenied
    form = ScopeForm(request.GET)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), "text/plain; charset=utf-8")
    scope = form.scope()
    parts = [name, *(place.slug for place in (scope.night, scope.table) if place)]
    filename = f"{'-'.join(parts)}-{timezone.localdate()}.csv"
    response = StreamingHttpResponse(_chunks(ROWS[name](scope)), "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    # Django would gzip each chunk of an async stream apart, and browsers stop after the first.
    response["Content-Encoding"] = "identity"
    return response


async def _chunks(rows: Iterator[spreadsheet.Row]) -> AsyncIterator[bytes]:
    """Async, since under ASGI Django reads a plain iterator to its end before it sends a byte."""

    @sync_to_async
    def read_on() -> bytes:
        return spreadsheet.encode(islice(rows, exports.BATCH))

    yield spreadsheet.BOM
    while chunk := await read_on():
        yield chunk
