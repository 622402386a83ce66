"""A night's one link, its standings, and the short codes that lead to it or to a table."""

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
from table.models import Guest, Logo, Night, Table
from table.models.guests import IN_GOOD_STANDING
from table.play.hosting import roles
from table.play.house import guests, tallies
from table.play.nights import night_seats
from table.play.refusals import BetsClosed
from table.play.text import as_code
from table.views.api import address_of, for_guest, guest_of
from table.views.private import results

FACES_AT_THE_DOOR: Final = 7
WRONG_CODES_A_MINUTE: Final = 60
LONGEST_CODE_ECHOED: Final = 12


@require_safe
@never_cache
@ensure_csrf_cookie
def door(request: HttpRequest, slug: str) -> HttpResponse:
    night, guest = get_object_or_404(Night, slug=slug), guest_of(request)
    if not night.is_open:
        return results.page(request, slug)
    if guest and night.is_private and guests.is_shut_out(guest, night.pk):
        return render(request, "table/notices/banned.html", status=403)
    seated = night.purses.filter(IN_GOOD_STANDING, table__isnull=False).select_related("guest")
    context = {
        "night": night,
        "guest": guest,
        "faces": [purse.guest for purse in seated.order_by("pk")[:FACES_AT_THE_DOOR]],
        "seated": seated.count(),
        "locked": not night.tables.filter(closed=False, locked=False).exists(),
    }
    return render(request, "table/night.html", context)


@require_POST
@for_guest
def seat(request: HttpRequest, guest: Guest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, slug=slug)
    if night.is_private and night.is_open:
        roles.come(night, guest)
    if "newcomer" not in request.GET and (table := night_seats.table_to_claim_at(night, guest)):
        url = f"{table.get_absolute_url()}#claim"
        return JsonResponse({"table": table.slug, "url": url, "seated": False})
    table = night_seats.seat_arrival(night, guest)
    if table is None:
        raise BetsClosed(gettext_noop("This night is over: its tables are closed."))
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
def logo(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    """Its address changes with it, so a browser may keep it for good."""
    found = get_object_or_404(Logo, night__slug=slug, night__logo_digest=digest)
    kept = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(found.webp), content_type="image/webp", headers=kept)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    code = as_code(request.GET.get("code", ""))
    often = gettext_noop("Too many wrong codes have come from here. Try again in a minute.")
    guesses = f"codes {address_of(request)}", WRONG_CODES_A_MINUTE, timezone.now(), often
    try:
        tallies.require_room(*guesses)
        if place := _place_of(code):
            return redirect(place)
        tallies.count(*guesses)
    except tallies.OverTally as refusal:
        context = {"message": refusal.sentence(), "came_from": reverse("lobby")}
        page = render(request, "table/notices/turned_away.html", context, status=429)
        page["Retry-After"] = refusal.seconds
        return page
    return redirect(reverse("lobby", query={"code": code[:LONGEST_CODE_ECHOED]}))


def _place_of(code: str) -> Night | Table | None:
    """A private night has just its own code, and only while it is open."""
    if night := Night.objects.filter(code=code).first():
        return None if night.is_private and not night.is_open else night
    return Table.objects.filter(code=code, night__started_by=None).first()
