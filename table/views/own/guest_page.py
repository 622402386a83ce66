"""A guest's own page, their data, and erasing themselves."""

from functools import partial
from typing import Final

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from table.books.evenings import career
from table.models import Guest, Phrase
from table.play.hosting.asking import all_or_nothing
from table.play.house import guests, tallies
from table.play.pit import Order, people
from table.play.refusals import NoSuchGuest
from table.views.api import for_guest, guest_of, read
from table.views.own.signing_in import secrets_here

NIGHTS_A_PAGE: Final = 10
CLUBS_SHOWN: Final = 100
DOWNLOADS_A_MINUTE: Final = 5

# A ban takes away neither their data nor their right to have it erased.
for_any_guest: Final = partial(for_guest, even_banned=True)


class _Sure(Struct):
    tag: int
    """Whom the page showed. Another may have signed in since."""


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    others = [other for other in secrets_here(request) if other != guest]
    if guest is None:
        return render(request, "table/own/sign_in.html", {"others": others})
    nights = Paginator(career.nights_of(guest), NIGHTS_A_PAGE)
    context = {
        "guest": guest,
        "others": others,
        "figures": career.figures(guest),
        "page": nights.get_page(request.GET.get("page", "")[:20]),
        "clubs": career.clubs_of(guest)[:CLUBS_SHOWN],
        "phrase": Phrase.objects.filter(guest=guest).first(),
        "first_browser": not guest.key.startswith(guests.SIGNED_OUT),
        "browsers": list(guest.browsers.order_by("pk")),
    }
    return render(request, "table/own/guest.html", context)


@require_safe
@never_cache
@for_any_guest
def data(request: HttpRequest, guest: Guest) -> HttpResponse:
    often = gettext_noop("That was too fast. Wait a moment and try again.")
    tallies.count(f"downloads {guest.pk}", DOWNLOADS_A_MINUTE, timezone.now(), often)
    response = JsonResponse(career.everything(guest), json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = f'attachment; filename="baccarat-guest-{guest.pk}.json"'
    return response


@require_POST
@for_any_guest
def erase(request: HttpRequest, guest: Guest) -> HttpResponse:
    if read(request, _Sure).tag != guest.pk:
        raise NoSuchGuest
    with all_or_nothing():
        people.erase(Order(f"guest #{guest.pk}", "At their own request"), guest)
    return JsonResponse({})
