"""The pages for a TV: a table's, and a night's."""

from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from table import addresses
from table.models import Night, Phase, Table
from table.release import BUILD
from table.views.qr import qr_code

TV: Final = {"build": BUILD, "unattended": True}


@require_safe
@never_cache
def table_screen(request: HttpRequest, slug: str) -> HttpResponse:
    row = get_object_or_404(Table.objects.select_related("round"), slug=slug)
    if row.round.phase == Phase.CLOSED:
        if row.night:
            return redirect("night_screen", row.night.slug)
        closed = render(request, "table/notices/closed.html", {"table": row}, status=410)
        # Nobody is at a TV to reload it when the table reopens.
        closed.headers["Refresh"] = "10"
        return closed
    way = row.night if row.night and row.is_private else row
    return render(request, "table/screen.html", {"table": row, **TV, **_way_in(request, way)})


@require_safe
@never_cache
def night_screen(request: HttpRequest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, slug=slug)
    context = {"night": night, **TV, **_way_in(request, night)}
    context["first_table"] = night.tables.filter(closed=False).first()
    if "site" in context:
        context["results_qr_code"] = qr_code(context["site"] + reverse("results", args=[slug]))
    return render(request, "table/night_screen.html", context)


def _way_in(request: HttpRequest, place: Table | Night) -> dict[str, Any]:
    """An address that only this computer can reach is not shown at all."""
    site = addresses.site(request)
    if addresses.is_local(site):
        return {}
    link = site + place.get_absolute_url()
    return {
        "site": site,
        "link": link,
        "qr_code": qr_code(link),
        "code": place.code,
    }
