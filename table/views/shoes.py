"""A shoe's record, and the page that lays it out."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from table.books import shoe_record
from table.models import Table
from table.play import show


@require_safe
@never_cache
def record(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    found = shoe_record.record(slug, number, show.result)
    if found is None:
        missing = {"code": "no_such_shoe", "message": _("This table has had no such shoe.")}
        return JsonResponse(missing, status=404)
    return JsonResponse(found)


@require_safe
@never_cache
def page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Only the frame: the browser draws the very record that it checks."""
    table = get_object_or_404(Table, slug=slug)
    near = table.shoes.filter(number__gte=number - 1, number__lte=number + 1)
    numbers = set(near.values_list("number", flat=True))
    if number not in numbers:
        return render(request, "table/notices/no_shoe.html", {"table": table}, status=404)
    context = {
        "table": table,
        "number": number,
        "file": f"{table.slug}-shoe-{number}.json",
        "earlier": number - 1 if number - 1 in numbers else None,
        "later": number + 1 if number + 1 in numbers else None,
    }
    return render(request, "table/shoe.html", context)
