"""Downloads of the hands, the ledger and the standings."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import (
    Http404,
    HttpRequest,
    HttpResponseBadRequest,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header, urlencode

from table.admin.reports.scope_form import ScopeForm
from table.books import exports, spreadsheet, workbook
from table.books.scope import Scope
from table.models import Night, Table

CONTENT_TYPES: Final = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
READERS: Final = {
    "hands": ("table.view_hand",),
    "ledger": ("table.view_entry",),
    "standings": ("table.view_hand", "table.view_entry"),
}


class ExportForm(ScopeForm):
    house = forms.ChoiceField(
        choices=[("yes", "yes"), ("no", "no")],
        required=False,
        error_messages={"invalid_choice": "Say yes or no to counting house guests."},
    )


def allowed(request: HttpRequest) -> list[str]:
    return [name for name in READERS if any(map(request.user.has_perm, READERS[name]))]


def address(name: str, kind: str, scope: Scope, *, house_guests: bool) -> str:
    query = {"night": scope.night and scope.night.pk, "table": scope.table and scope.table.pk}
    counted = {"first": scope.first, "last": scope.last, "house": "yes" if house_guests else "no"}
    given = query if name == "standings" else query | counted
    route = reverse("admin:export", args=[name, kind])
    return f"{route}?{urlencode({key: str(value) for key, value in given.items() if value})}"


def download(request: HttpRequest, name: str, kind: str = "csv") -> HttpResponseBase:
    if name not in READERS:
        raise Http404
    if name not in allowed(request):
        raise PermissionDenied
    form = ExportForm(request.GET)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), "text/plain; charset=utf-8")
    scope, house_guests = form.scope(), form.cleaned_data["house"] != "no"
    if name == "standings":
        rows = exports.rankings(scope)
    else:
        read = exports.hands if name == "hands" else exports.ledger
        rows = read(scope, house_guests=house_guests)
    return attachment(name, kind, rows, scope.night, scope.table)


def attachment(
    name: str, kind: str, rows: Iterator[spreadsheet.Row], *places: Night | Table | None
) -> HttpResponseBase:
    if kind not in CONTENT_TYPES:
        raise Http404
    batches = iter(lambda: list(islice(rows, exports.BATCH)), [])
    pieces = (
        spreadsheet.pieces(batches) if kind == "csv" else workbook.pieces(name.title(), batches)
    )
    parts = [name, *(place.slug for place in places if place), str(timezone.localdate())]
    filename = f"{'-'.join(parts)}.{kind}"
    response = StreamingHttpResponse(pieces, CONTENT_TYPES[kind])
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    # Gzip would swallow a workbook's empty pieces, at which it takes turns and can be given up.
    response["Content-Encoding"] = "identity"
    return response
