"""A club's link, its page and its routes."""

from dataclasses import asdict
from typing import Final

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from table import addresses
from table.books.evenings import seasons
from table.models import Club, Guest, Night
from table.play.hosting import club_orders, roles
from table.play.hosting.asking import Asker
from table.play.house.signing_in import wants_phrase
from table.play.refusals import BadMessage
from table.views.api import address_of, for_guest, guest_of, read
from table.views.qr import qr_code

ROWS_SENT: Final = 500
NIGHTS_A_PAGE: Final = 12
SEASONS_SHOWN: Final = 50


@require_safe
@never_cache
def door(request: HttpRequest, slug: str) -> HttpResponse:
    """A member is taken to tonight's table, if there is one."""
    club, guest = get_object_or_404(Club, slug=slug, closed=False), guest_of(request)
    tonight = _tonight(club)
    if guest and tonight and roles.members(club).filter(pk=guest.pk).exists():
        return redirect(f"{tonight.get_absolute_url()}#sit")
    return page(request, slug)


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, slug: str) -> HttpResponse:
    club, guest = get_object_or_404(Club, slug=slug, closed=False), guest_of(request)
    history, hosts = seasons.of_club(club), roles.hosts_club(club, guest)
    nights = Paginator(seasons.with_state(club.nights.all()), NIGHTS_A_PAGE)
    shown = nights.get_page(request.GET.get("page", "")[:20])
    members = list(roles.members(club).order_by("pk")[:ROWS_SENT])
    past = sorted(history.seasons.keys() - {club.season}, reverse=True)[:SEASONS_SHOWN]
    link = addresses.site(request) + club.get_absolute_url()
    context = {
        "club": club,
        "guest": guest,
        "everyone": members,
        "hosts": hosts,
        "host_tags": set(club.hosts.values_list("guest", flat=True)),
        "may_start": hosts and settings.GUEST_TABLES > 0,
        "tonight": _tonight(club),
        "latest": club.nights.first(),
        "standings": history.seasons.get(club.season, [])[:ROWS_SENT],
        "past": [(n, [one for one in history.seasons[n] if one.place == 1]) for n in past],
        "records": history.records,
        "page": shown,
        "nights": [(night, history.winners.get(night.pk, [])) for night in shown],
        "link": link,
        "qr_code": qr_code(link),
        "wants_phrase": hosts and wants_phrase(guest),
    }
    return render(request, "table/evenings/club.html", context)


@require_safe
@never_cache
def route(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug, closed=False)
    standings = seasons.of_club(club).seasons.get(club.season, [])
    nights = seasons.with_state(club.nights.all()).values_list("slug", "name", "closed", "season")
    return JsonResponse(
        {
            "name": club.name,
            "season": club.season,
            "standings": [asdict(member) for member in standings[:ROWS_SENT]],
            "nights": [
                dict(zip(("night", "title", "closed", "season"), night, strict=True))
                for night in nights[:ROWS_SENT]
            ],
        }
    )


@require_POST
@for_guest
def found(request: HttpRequest, guest: Guest) -> HttpResponse:
    club = club_orders.found(Asker(guest, address_of(request)), read(request, club_orders.NewClub))
    return JsonResponse({"club": club.slug, "url": club.get_absolute_url()})


@require_POST
@for_guest
def order(request: HttpRequest, guest: Guest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    try:
        wanted = read(request, club_orders.AnyClubOrder)
    except BadMessage:
        roles.club_hosted(slug, guest)
        raise
    club_orders.obey(Asker(guest), club, wanted)
    return JsonResponse({})


def _tonight(club: Club) -> Night | None:
    return club.nights.filter(tables__closed=False).first()
