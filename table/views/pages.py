"""The lobby and the table."""

from functools import lru_cache
from threading import Lock
from typing import Any, Final

import msgspec
from cachetools import TTLCache, cached
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from table import addresses
from table.models import Hand, Phase, Table
from table.models.hands import Played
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
LONGEST_PAGE_NUMBER: Final = 20
LISTS_KEPT: Final = 32
LIST_LASTS_SECONDS: Final = 2

# It is most of the work of a table's page, and the same for each of its guests.
_table_qr_code: Final = lru_cache(maxsize=256)(qr_code)


@require_safe
@never_cache
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    """The whole page or, for its own script, only the list."""
    number = request.GET.get("page", "")[:LONGEST_PAGE_NUMBER]
    if "X-Live" in request.headers:
        return HttpResponse(_recent_list(get_language(), number))
    context = _listing(number) | {"wrong_code": request.GET.get("code", "")}
    return render(request, "table/lobby.html", context)


@cached(TTLCache(LISTS_KEPT, LIST_LASTS_SECONDS), lock=Lock())
def _recent_list(language: str | None, number: str) -> str:
    """Every open lobby asks for it again and again, and it is the same for them all."""
    return render_to_string("table/lobby_tables.html", _listing(number))


def _listing(number: str) -> dict[str, Any]:
    tables = Table.objects.filter(closed=False, listed=True).order_by("id")
    page: Page[Any] = Paginator(tables.values_list("pk", flat=True), TABLES_A_PAGE).get_page(number)
    shown = list(
        tables.filter(pk__in=list(page))
        .select_related("round__shoe", "night")
        .annotate(people=PEOPLE_SEATED)
    )
    hands: dict[int, list[tuple[str, str]]] = {table.round.shoe_id: [] for table in shown}
    dealt = Hand.objects.filter(shoe__in=hands).order_by("number")
    for shoe_id, player, banker in dealt.values_list("shoe", "player", "banker"):
        hands[shoe_id].append((player, banker))
    listed = [
        {
            "table": table,
            "free": len(SEATS) - table.people,
            "open": table.people < len(SEATS) and not table.locked,
            "about": _about(table),
            "road": _big_road(tuple(hands[table.round.shoe_id])),
        }
        for table in shown
    ]
    return {"listed": listed, "page": page}


@lru_cache(maxsize=4 * TABLES_A_PAGE)
def _big_road(hands: tuple[tuple[str, str], ...]) -> str:
    played = [Played.read(0, *sides) for sides in hands]
    return msgspec.json.encode(show.big_road(played)).decode()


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
        "qr_code": _table_qr_code(link),
        "chart": chart(),
        "cuts": CUTS,
        "bet_labels": {key: gettext(bet.label) for key, bet in SIDE_BETS.items()},
        "longest_line": chat.LONGEST_LINE,
    }
    return render(request, "table/table.html", context)
