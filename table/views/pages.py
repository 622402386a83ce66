"""A table's page."""

from functools import lru_cache
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from table import addresses
from table.models import Felt, Phase, Table
from table.play import chat
from table.play.house import guests
from table.play.house.signing_in import wants_phrase
from table.play.pit import plans, tournaments
from table.release import BUILD
from table.rules.bets import SIDE_BETS
from table.rules.fairness import CUTS
from table.views.api import guest_of
from table.views.chart import chart
from table.views.qr import qr_code

# It is most of the work of a table's page, and the same for each of its guests.
_table_qr_code: Final = lru_cache(maxsize=256)(qr_code)


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, slug: str) -> HttpResponse:
    row = get_object_or_404(Table.objects.select_related("round"), slug=slug)
    if row.round.phase == Phase.CLOSED:
        goes_on = row.night and row.night.is_open
        # The page was open when the table closed.
        if row.night and not goes_on and "closed" in request.GET:
            return redirect("results", row.night.slug)
        closed = {"table": row, "night_goes_on": goes_on}
        return render(request, "table/notices/closed.html", closed, status=410)
    guest = guest_of(request)
    private = row.night if row.is_private else None
    if guest and guests.is_shut_out(guest, private.pk if private else None):
        return render(request, "table/notices/banned.html", status=403)
    link = addresses.site(request) + (private or row).get_absolute_url()
    context = {
        "table": row,
        "private": private,
        "code": (private or row).code,
        "wants_phrase": private and wants_phrase(guest),
        "build": BUILD,
        "link": link,
        "link_is_local": addresses.is_local(link),
        "qr_code": _table_qr_code(link),
        "chart": chart(),
        "cuts": CUTS,
        "lengths": plans.LENGTHS,
        "final_seats": tournaments.FINAL_SEATS,
        "felts": Felt.choices,
        "bet_labels": {key: gettext(bet.label) for key, bet in SIDE_BETS.items()},
        "longest_line": chat.LONGEST_LINE,
    }
    return render(request, "table/table.html", context)
