"""A night's one link, its standings, and the short codes that lead to it or to a table."""

import unicodedata
from typing import Final

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from table.leaderboard import board, venues
from table.models import Night, Table
from table.play.nights import night_seats
from table.play.refusals import Banned, BetsClosed, NoGuest
from table.views.identity import guest_of, refused

LONGEST_CODE_TYPED: Final = 40


@require_safe
@never_cache
@ensure_csrf_cookie
def door(request: HttpRequest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, slug=slug)
    is_open = night.tables.filter(closed=False).exists()
    context = {"night": night, "guest": guest_of(request), "is_open": is_open}
    return render(request, "table/night.html", context)


@require_POST
def seat(request: HttpRequest, slug: str) -> HttpResponse:
    night, guest = get_object_or_404(Night, slug=slug), guest_of(request)
    if guest is None:
        return refused(NoGuest())
    if guest.banned:
        return refused(Banned(), status=403)
    if "newcomer" not in request.GET and (table := night_seats.table_to_claim_at(night, guest)):
        url = f"{table.get_absolute_url()}#claim"
        return JsonResponse({"table": table.slug, "url": url, "seated": False})
    table = night_seats.seat_arrival(night, guest)
    if table is None:
        return refused(BetsClosed(gettext_noop("This night is over: its tables are closed.")))
    seated = night_seats.table_of(night, guest) is not None
    return JsonResponse({"table": table.slug, "url": table.get_absolute_url(), "seated": seated})


@require_safe
@never_cache
def standings(request: HttpRequest, kind: venues.Kind, slug: str) -> HttpResponse:
    """At a table of a night, they are the night's. A server answers most of these before Django."""
    venue = venues.find(venues.Address(kind, slug))
    if venue is None:
        raise Http404
    body = board.work_out(venue).document.plain(timezone.now())
    return HttpResponse(body, content_type="application/json")


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    # A Chinese keyboard may type the letters at full width.
    typed = unicodedata.normalize("NFKC", request.GET.get("code", "").strip()[:LONGEST_CODE_TYPED])
    code = "".join(filter(str.isalnum, typed)).upper()
    place = Night.objects.filter(code=code).first() or Table.objects.filter(code=code).first()
    return redirect(place or reverse("lobby", query={"code": code[:12]}))
