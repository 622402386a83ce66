"""A night's results, as a route and as a page that outlives it."""

from dataclasses import asdict
from threading import Lock
from typing import Final

from cachetools import TTLCache, cached
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from table.books.evenings import programme, results
from table.books.evenings.results import Results
from table.leaderboard import board, venues
from table.models import Night
from table.play.hosting import roles, starting
from table.play.house.signing_in import wants_phrase
from table.views import charts, tags
from table.views.api import guest_of

ROWS_SHOWN: Final = 500
LINES_CHARTED: Final = 6
NIGHTS_KEPT: Final = 32
KEPT_SECONDS: Final = 60
LAST_HANDS_SECONDS: Final = 3


@require_safe
@never_cache
def route(request: HttpRequest, slug: str) -> HttpResponse:
    night = get_object_or_404(Night, slug=slug)
    found = _results(night)
    tournaments = [
        {"number": event.pk, "standings": board.as_sent(rows)} for event, rows in found.tournaments
    ]
    return JsonResponse(
        {
            "title": night.name,
            "closed": found.closed,
            "standings": board.as_sent(found.standings),
            "tournaments": tournaments,
            "awards": [
                asdict(one) | {"label": tags.award_name(one), "text": tags.award_value(one)}
                for one in found.awards
            ],
        }
    )


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, slug: str) -> HttpResponse:
    night, guest = get_object_or_404(Night, slug=slug), guest_of(request)
    found, is_open = _results(night), night.is_open
    if _is_held_back(found):
        waiting = render(request, "table/evenings/unveiling.html", {"night": night})
        waiting["Refresh"] = LAST_HANDS_SECONDS
        return waiting
    held = [rows for event, rows in found.tournaments if rows and event.pk in found.dealt]
    leading = held[-1] if held else found.standings
    tag = guest.pk if guest else None
    hosts = roles.hosts_night(night, guest)
    own = next((row for row in found.standings if row.tag == tag), None)
    played = [row for row in found.standings if row.tag in found.lines]
    charted = {row.tag: row for row in [*played[:LINES_CHARTED], *filter(None, [own])]}
    context = {
        "night": night,
        "guest": guest,
        "results": found,
        "is_open": is_open,
        "everyone": found.standings,
        "leading": leading,
        "undecided": not found.closed and any(not event.finished for event, _ in found.tournaments),
        "winners": [row for row in leading if row.place == 1] if found.hands else [],
        "tournaments": [(number, rows[:ROWS_SHOWN]) for number, rows in enumerate(held, 1)][::-1],
        "rows": [
            (row, charts.spark(found.lines.get(row.tag))) for row in found.standings[:ROWS_SHOWN]
        ],
        "chart": charts.together([(row, found.lines.get(row.tag)) for row in charted.values()]),
        "own": own,
        "own_place": next((row for row in leading if row.tag == tag), None),
        "sequel": starting.sequel_of(night),
        "leads_on": starting.leads_on_from(night, guest),
        "may_play_again": guest and settings.GUEST_TABLES > 0,
        "club": night.club if night.club and not night.club.closed else None,
        "may_found_club": hosts and not night.club_id,
        "wants_phrase": (own or hosts) and wants_phrase(guest),
        "shoes": night.tables.select_related("round__shoe").defer("round__shoe__secret_order"),
    }
    response = render(request, "table/evenings/results.html", context)
    if not (is_open or found.closed):
        response["Refresh"] = LAST_HANDS_SECONDS
    return response


def _is_held_back(found: Results) -> bool:
    """The TV is still working up to the champion."""
    if found.closed or not found.tournaments:
        return False
    event, rows = found.tournaments[-1]
    return programme.of(event, timezone.now(), rows).next_place is not None


def _results(night: Night) -> Results:
    venue = venues.Venue(is_night=True, pk=night.pk)
    return _worked_out(night.slug, venues.marks([venue])[venue])


@cached(TTLCache(NIGHTS_KEPT, KEPT_SECONDS), lock=Lock())
def _worked_out(slug: str, mark: int) -> Results:
    """Once for each change: when a night closes, all its guests ask at the same moment."""
    return results.of_night(Night.objects.get(slug=slug))
