"""A guest's name and portrait, and moving them to another device."""

from datetime import timedelta
from typing import Annotated, Final
from uuid import UUID

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from table import addresses, cookies
from table.models import Guest, Table
from table.models.guests import LAST_PORTRAIT
from table.play.house import guests, tallies
from table.play.refusals import BadMessage, BadName, Banned, Muted, Refusal
from table.views.api import UNREADABLE, address_of, for_guest, guest_of, refused, refusing
from table.views.qr import qr_code

COOKIE_LASTS: Final = timedelta(days=400)
RENAMES_A_MINUTE: Final = 30
PORTRAITS_A_MINUTE: Final = 30


class _Naming(msgspec.Struct):
    name: str
    key: UUID | None = None


class _Choice(msgspec.Struct):
    portrait: Annotated[int, msgspec.Meta(ge=0, le=LAST_PORTRAIT)] | None


@require_POST
@refusing
def name_guest(request: HttpRequest) -> HttpResponse:
    offered = cookies.guest_secrets(request)
    guest = guests.find_among(offered)
    if guest and guest.banned:
        raise Banned
    try:
        naming = msgspec.json.decode(request.body, type=_Naming)
    except UNREADABLE:
        raise BadMessage(cause='the body must be JSON such as {"name": "Mei"}') from None
    name = guests.checked_name(naming.name)
    # Not by the CSRF cookie alone: a program may name many guests under one.
    keyed = secret_for(request, str(naming.key)) if naming.key else None
    if keyed and not guest:
        offered, guest = [keyed], guests.find(keyed)
    if guest and (objection := _objection(guest, name)):
        return refused(objection, status=403)
    if guest:
        _count_rename(guest, name)
        guests.rename(guest, name)
        secret = guests.secret_among(offered, guest)
    else:
        _count_newcomer(address_of(request))
        guest, secret = guests.welcome(name, keyed)
    return identify(JsonResponse({"name": guest.name, "tag": guest.pk}), secret)


@require_POST
@for_guest
def choose_portrait(request: HttpRequest, guest: Guest) -> HttpResponse:
    try:
        portrait = msgspec.json.decode(request.body, type=_Choice).portrait
    except UNREADABLE:
        wanted = f"an integer from 0 to {LAST_PORTRAIT}, or null"
        raise BadMessage(cause=f"the body must be JSON whose `portrait` is {wanted}") from None
    _count_portrait(guest, portrait)
    guests.choose_portrait(guest, portrait)
    return JsonResponse({"portrait": portrait})


@require_POST
def offer_move(request: HttpRequest, slug: str) -> HttpResponse:
    return _link_to_move(request, slug=get_object_or_404(Table, slug=slug).slug)


@for_guest
def _link_to_move(request: HttpRequest, guest: Guest, slug: str) -> HttpResponse:
    link = addresses.site(request) + reverse("move", args=[slug, guests.move_token(guest)])
    seconds = int(guests.MOVE_LINK_LASTS.total_seconds())
    return JsonResponse({"link": link, "qr_code": qr_code(link), "seconds": seconds})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def move(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """Only the POST moves anyone: a messenger's preview of the link must not use it up."""
    table, secret = get_object_or_404(Table, slug=slug), secret_for(request, token)
    waiting = guests.guest_to_move(token)
    if waiting and request.method == "POST":
        guests.move(waiting, secret)
        waiting = None
    # A second tap abandons the first one's answer, so the browser that used the link may again.
    guest = waiting or guests.find(secret)
    if guest is None or guest.banned:
        return render(request, "table/notices/move.html", {"table": table}, status=410)
    if request.method == "POST":
        return identify(redirect(table), secret)
    here = guest_of(request)
    if here == guest and not waiting:
        return render(
            request, "table/notices/move.html", {"table": table, "moved": guest}, status=410
        )
    context = {"table": table, "guest": guest, "replaced": here if here != guest else None}
    return render(request, "table/notices/move.html", context)


def secret_for(request: HttpRequest, what: str) -> str:
    """A browser that is nobody yet is known by its CSRF secret, which `get_token` makes sure of."""
    get_token(request)
    return guests.secret_for(what, request.META["CSRF_COOKIE"])


def _objection(guest: Guest, name: str) -> Refusal | None:
    if guest.banned:
        return Banned()
    if name == guest.name:
        return None
    # A name is shown to everyone, so it would be a way to talk.
    muted_at = guest.attendances.filter(muted=True, night__tables__closed=False)
    if guest.muted or muted_at.exists():
        return Muted()
    if guests.named_by_host(guest):
        held = gettext_noop("The host has named you %(name)s. For a day, only they can change it.")
        return BadName(held, name=guest.name)
    return None


def identify(response: HttpResponse, secret: str, cookie: str = guests.COOKIE) -> HttpResponse:
    response.set_cookie(
        cookie,
        secret,
        max_age=COOKIE_LASTS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _count_portrait(guest: Guest, portrait: int | None) -> None:
    if portrait != guest.portrait:
        often = gettext_noop("You have changed your portrait too often. Try again in a minute.")
        tallies.count(f"portraits {guest.pk}", PORTRAITS_A_MINUTE, timezone.now(), often)


def _count_rename(guest: Guest, name: str) -> None:
    if name != guest.name:
        often = gettext_noop("You have changed your name too often. Try again in a minute.")
        tallies.count(f"renames {guest.pk}", RENAMES_A_MINUTE, timezone.now(), often)


def _count_newcomer(address: str) -> None:
    if settings.JOIN_RATE:
        crowd = gettext_noop("Too many new guests have come from here. Try again in a minute.")
        tallies.count(f"joins {address}", settings.JOIN_RATE, timezone.now(), crowd)
