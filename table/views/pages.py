"""The lobby and the table."""

from typing import Any, Final

import msgspec
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from table import addresses
from table.models import Hand, Phase, Table
from table.models.tables import PEOPLE_SEATED
from table.play import chat, show
from table.release import BUILD
from table.rules.bets import GAME_LABELS, SIDE_BETS, Game
from table.rules.fairness import CUTS
from table.rules.seats import SEATS
from table.views.chart import chart
from table.views.identity import guest_of
from table.views.qr import qr_code

TABLES_A_PAGE: Final = 24


@require_safe
@never_cache
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    tables = (
        Table.objects.filter(closed=False, listed=True)
        .select_related("round", "night")
        .annotate(people=PEOPLE_SEATED)
        .order_by("id")
    )
    page: Page[Any] = Paginator(tables, TABLES_A_PAGE).get_page(request.GET.get("page"))
    hands: dict[int, list[Hand]] = {table.round.shoe_id: [] for table in page}
    for hand in Hand.objects.filter(shoe__in=hands).order_by("number").defer("terms"):
        hands[hand.shoe_id].append(hand)
    listed: list[dict[str, Any]] = [
        {
            "table": table,
            "free": len(SEATS) - table.people,
            "open": table.people < len(SEATS) and not table.locked,
            "about": _about(table),
            "road": msgspec.json.encode(show.big_road(hands[table.round.shoe_id])).decode(),
        }
        for table in page
    ]
    context = {"listed": listed, "page": page, "wrong_code": request.GET.get("code", "")}
    return render(request, "table/lobby.html", context)


def _about(row: Table) -> list[str]:
    """What sets a table apart from the classic one."""
    game = Game(row.game)
    facts = [
        row.night and row.night.name,
        game is not Game.STANDARD and gettext(GAME_LABELS[game]),
        row.side_bets and gettext("Side bets"),
    ]
    return [fact for fact in facts if fact]


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, slug: str) -> HttpResponse:
    row = get_object_or_404(Table.objects.select_related("round"), slug=slug)
    if row.round.phase == Phase.CLOSED:
        goes_on = row.night and row.night.tables.filter(closed=False).exists()
        closed = {"table": row, "night_goes_on": goes_on}
        return render(request, "table/notices/closed.html", closed, status=410)
    guest = guest_of(request)
    if guest and guest.banned:
        return render(request, "table/notices/banned.html", status=403)
    link = addresses.site(request) + row.get_absolute_url()
    context = {
        "table": row,
        "build": BUILD,
        "link": link,
        "link_is_local": addresses.is_local(link),
        "qr_code": qr_code(link),
        "chart": chart(),
        "cuts": CUTS,
        "bet_labels": {key: gettext(bet.label) for key, bet in SIDE_BETS.items()},
        "longest_line": chat.LONGEST_LINE,
    }
    return render(request, "table/table.html", context)
