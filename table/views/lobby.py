"""The lobby: the way in, and what can be seen of each listed table from across the room."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from threading import Lock
from typing import Any, Final

from cachetools import TTLCache, cached
from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from table.books.evenings import career
from table.models import Hand, Stack, Table
from table.models.hands import Played
from table.play.lobby.returning import last_place
from table.rules.amounts import in_chips
from table.rules.bets import GAME_LABELS, Game
from table.rules.hand import Side, Winner
from table.rules.seats import SEATS
from table.views.api import guest_of

TABLES_A_PAGE: Final = 24
LONGEST_PAGE_NUMBER: Final = 20
LISTS_KEPT: Final = 32
LIST_LASTS_SECONDS: Final = 2
MARKS_SHOWN: Final = 8
CLUBS_SHOWN: Final = 3


@require_safe
@never_cache
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    """The whole page or, for its own script, only the list."""
    number = request.GET.get("page", "")[:LONGEST_PAGE_NUMBER]
    if "X-Live" in request.headers:
        return HttpResponse(_recent_list(get_language(), number))
    guest = guest_of(request)
    place = last_place(guest)
    own = {
        "guest": guest,
        "clubs": career.clubs_of(guest)[:CLUBS_SHOWN] if guest else [],
        "place": place,
        "stack": place and in_chips(place.stack),
        "wrong_code": request.GET.get("code", ""),
    }
    return render(request, "table/lobby.html", _listing(number) | own)


@cached(TTLCache(LISTS_KEPT, LIST_LASTS_SECONDS), lock=Lock())
def _recent_list(language: str | None, number: str) -> str:
    """Every open lobby asks for it again and again, and it is the same for them all."""
    return render_to_string("table/lobby_tables.html", _listing(number))


def _listing(number: str) -> dict[str, Any]:
    tables = Table.objects.filter(closed=False, listed=True).order_by("id")
    page: Page[Any] = Paginator(tables.values_list("pk", flat=True), TABLES_A_PAGE).get_page(number)
    shown = list(tables.filter(pk__in=list(page)).select_related("round__shoe", "night"))
    # A hand has no row until it is settled, so none of these cards is still hidden.
    settled = Hand.objects.filter(shoe__in=[row.round.shoe_id for row in shown]).order_by("number")
    hands, guests = defaultdict(list), defaultdict(list)
    for pk, *hand in settled.values_list("table", "winner", "player", "banker"):
        hands[pk].append(hand)
    seated = Stack.objects.filter(table__in=shown, seat__isnull=False).order_by("seat")
    for pk, *guest in seated.values_list(
        "table", "seat", "guest", "guest__style", "guest__portrait"
    ):
        guests[pk].append(guest)
    listed = [_entry(row, hands[row.pk], guests[row.pk]) for row in shown]
    return {"listed": listed, "page": page, "guests_open_tables": settings.GUEST_TABLES > 0}


def _entry(row: Table, hands: list[list[Any]], guests: list[list[Any]]) -> dict[str, Any]:
    # House guests give up their seats.
    free = len(SEATS) - sum(not house for _, _, house, _ in guests)
    winners = [winner for winner, _, _ in hands]
    return {
        "table": row,
        "free": free,
        "open": free and not row.locked,
        "about": _about(row),
        "guests": guests,
        "chairs": sorted({*SEATS} - {seat for seat, *_ in guests}),
        "sides": _sides(*hands[-1][1:]) if hands else [{"side": side.value} for side in Side],
        "marks": winners[-MARKS_SHOWN:],
        "streak": _streak(winners),
    }


def _sides(player: str, banker: str) -> list[dict[str, Any]]:
    hand = Played.read(0, player, banker).cards
    return [
        {
            "side": side.value,
            "cards": " ".join(hand.cards(side)),
            "total": hand.total(side),
            "won": hand.won_by is side,
        }
        for side in Side
    ]


def _streak(winners: Sequence[str]) -> str:
    """As on the big road, a tie does not end a streak."""
    if not winners:
        return gettext("A fresh shoe")
    if (last := winners[-1]) == Winner.TIE:
        return gettext("The last hand was a tie")
    run = [*takewhile(lambda winner: winner in (last, Winner.TIE), reversed(winners))].count(last)
    side = gettext("Player") if last == Winner.PLAYER else gettext("Banker")
    if run == 1:
        return gettext("%(side)s won the last hand") % {"side": side}
    return gettext("%(side)s has won %(run)s in a row") % {"side": side, "run": run}


def _about(row: Table) -> list[str]:
    """What sets a table apart from the classic one."""
    game = Game(row.game)
    facts = [
        row.night and row.night.name,
        game is not Game.STANDARD and gettext(GAME_LABELS[game]),
        row.side_bets and gettext("Side bets"),
    ]
    return [fact for fact in facts if fact]
