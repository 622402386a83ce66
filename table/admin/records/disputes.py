"""The page that replays a hand, settled or void."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone

from table.admin.base import cells
from table.books import explanations, replay
from table.models import Entry, Guest, Hand, Shoe, VoidHand
from table.models.tables import GAMES
from table.rules.amounts import in_chips
from table.rules.hand import Side


def page(request: HttpRequest, pk: str) -> HttpResponse:
    _require_reader(request)
    if not (pk.isdecimal() and len(pk) < 19):
        raise Http404
    hand = get_object_or_404(Hand.objects.select_related("table__night", "reversal"), pk=pk)
    terms, reversal = replay.terms(hand), getattr(hand, "reversal", None)
    context = {
        "time": cells.time(hand.settled_at),
        "outcome": replay.outcome(hand.cards),
        "dealt": _faces(hand, replay.dealt(hand.cards)),
        "sides": [(side.title(), cells.cards(hand.cards.cards(side))) for side in Side],
        "rulings": replay.rulings(hand.cards),
        "seats": list(map(_seat, replay.seats(hand))),
        "terms": terms,
        "game": GAMES[terms.game],
        "limits": f"{in_chips(terms.minimum)} to {in_chips(terms.maximum)}",
        "side_bets": ", ".join(map(cells.bet, terms.side_bets)),
        "forfeits": list(map(_move, replay.forfeits(hand))) if terms.tournament else [],
        "ledger": cells.list_link(Entry, "Its ledger entries", wager__hand__id__exact=hand.pk),
    }
    if reversal:
        undone = reversal.entries.select_related(*explanations.RELATED).order_by("pk")
        context |= {
            "reversal": reversal,
            "reversed_at": cells.time(reversal.at),
            "undone": [
                (*_move(e), e.wager and cells.bet(e.wager.bet), cells.table_name(e.stack.table))
                for e in undone
            ],
        }
    return _render(request, "admin/records/replay.html", hand, context)


def void_page(request: HttpRequest, pk: int) -> HttpResponse:
    _require_reader(request)
    void = get_object_or_404(VoidHand.objects.select_related("table__night", "action"), pk=pk)
    guests = Guest.objects.in_bulk([stake["guest"] for stake in void.stakes])
    context = {
        "time": cells.time(void.action.at),
        "dealt": _faces(void, replay.dealt_before_void(void)),
        "stakes": [
            (stake["seat"], cells.guest(guests[stake["guest"]]), cells.bet(key), in_chips(amount))
            for stake in void.stakes
            for key, amount in stake["bets"].items()
        ],
    }
    return _render(request, "admin/records/void.html", void, context)


def _require_reader(request: HttpRequest) -> None:
    if request.method == "POST" or not request.user.has_perm("table.view_hand"):
        raise PermissionDenied


def _render(
    request: HttpRequest, template: str, hand: Hand | VoidHand, context: dict[str, Any]
) -> HttpResponse:
    shoe = Shoe.objects.values("number", "commitment", "ending", "rehearsal").get(pk=hand.shoe_id)
    common = {
        "title": f"{str(hand).capitalize()} at {cells.table_name(hand.table)}",
        "hand": hand,
        "shoe": shoe,
        "shoe_page": reverse("shoe", args=[hand.table.slug, shoe["number"]]),
        "zone": timezone.get_current_timezone_name(),
    }
    return render(request, template, {**admin.site.each_context(request), **common, **context})


def _faces(hand: Hand | VoidHand, dealt: list[replay.Dealt]) -> list[tuple[int, str, str | None]]:
    return [
        (place, one.side, one.card and cells.card(one.card))
        for place, one in enumerate(dealt, start=hand.position + 1)
    ]


def _seat(seat: replay.Seat) -> dict[str, Any]:
    return {
        "number": seat.number,
        "guest": cells.guest(seat.guest),
        "before": in_chips(seat.before),
        "after": in_chips(seat.after),
        "bets": [
            {
                "label": one.bet.label,
                "stake": in_chips(one.wager.stake),
                "line": one.line,
                "won": cells.signed(one.won),
                "commission": cells.signed(-one.wager.commission) if one.wager.commission else "",
                "returned": in_chips(one.wager.returned),
            }
            for one in seat.bets
        ],
    }


def _move(entry: Entry) -> tuple[str, str]:
    return cells.guest(entry.stack.guest), cells.signed(explanations.gain(entry))
