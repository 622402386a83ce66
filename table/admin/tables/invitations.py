"""The way in to a table or a night: its link, its short code, and a card to print."""

from typing import Any

import segno
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from table import addresses
from table.admin.base.action_page import page_of, require
from table.models import Night, Table


def qr_code(link: str) -> str:
    """With more error correction than a screen's, since a card gets creased and spilled on."""
    code = segno.make(link, micro=False, error="m")
    return str(code.svg_data_uri(light="#fff", omitsize=True))


def way_in(request: HttpRequest, place: Table | Night) -> dict[str, Any]:
    site = addresses.site(request)
    link = site + place.get_absolute_url()
    local = addresses.is_local(site)
    return {"site": site, "link": link, "code": place.code, "qr": None if local else qr_code(link)}


@require_safe
def card(request: HttpRequest, model: type[Table | Night], pk: int) -> HttpResponse:
    require(request, f"table.view_{model._meta.model_name}")
    place: Any = get_object_or_404(model, pk=pk)
    context = {
        "title": f"A card for {place}",
        "place": place,
        "way_in": way_in(request, place),
        "back": page_of(place),
    }
    return render(request, "admin/tables/card.html", admin.site.each_context(request) | context)
