"""A night's one link, its standings, and the short codes that lead to it or to a table."""

import unicodedata
from dataclasses import asdict
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from msgspec import UNSET

from table.books import standings
from table.models import Night, Table
from table.models.tables import PEOPLE_SEATED
from table.play import show
from table.play.nights import night_seats
from table.play.refusals import Banned, BetsClosed, NoGuest
from table.play.show import likeness
from table.release import BUILD
from table.views.identity import guest_of, refused

STANDINGS_SENT: Final = 500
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
def night_standings(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(_night(get_object_or_404(Night, slug=slug)))


@require_safe
@never_cache
def table_standings(request: HttpRequest, slug: str) -> HttpResponse:
    """At a table of a night, they are the night's."""
    table = get_object_or_404(Table.objects.select_related("night"), slug=slug)
    if table.night:
        return JsonResponse(_night(table.night))
    rows = _rows(standings.of_table(table))
    return JsonResponse({"name": str(table), "standings": rows, "tournament": None, "tables": []})


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    # A Chinese keyboard may type the letters at full width.
    typed = unicodedata.normalize("NFKC", request.GET.get("code", "").strip()[:LONGEST_CODE_TYPED])
    code = "".join(filter(str.isalnum, typed)).upper()
    place = Night.objects.filter(code=code).first() or Table.objects.filter(code=code).first()
    return redirect(place or reverse("lobby", query={"code": code[:12]}))


def _night(night: Night) -> dict[str, Any]:
    tables = list(
        night.tables.select_related("round").annotate(people=PEOPLE_SEATED).order_by("pk")
    )
    event = night.tournaments.filter(ended=False).first()
    latest = (table.round.announcement for table in tables)
    said = [one for one in latest if one and not one.get("table_only")]
    return {
        "name": night.name,
        "build": BUILD,
        "now": show.milliseconds(timezone.now()),
        "standings": _rows(standings.of_night(night)),
        "tournament": event
        and {
            "number": event.pk,
            "hands": event.hands,
            "finished": event.finished,
            "standings": _rows(standings.of_tournament(event)),
        },
        "tables": [
            {
                "name": str(table),
                "guests": table.people,
                "hand": table.round.shown_hand,
                "hands_left": table.round.hands_left,
                "paused": table.round.paused_at is not None,
            }
            for table in tables
            if not table.closed
        ],
        "announcement": max(said, key=lambda one: one["at"], default=None),
    }


def _rows(ranked: list[standings.Standing]) -> list[dict[str, Any]]:
    return [asdict(row) | _looks(row.name) for row in ranked[:STANDINGS_SENT]]


def _looks(name: str) -> dict[str, object]:
    looks = likeness.looks(name)
    return {} if looks is UNSET else {"looks": looks}
