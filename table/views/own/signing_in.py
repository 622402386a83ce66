"""Taking a phrase, signing in with it, and the guests who share one browser."""

from typing import Final

import ua_parser
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from table import addresses, cookies
from table.models import Guest
from table.models.signing_in import LONGEST_LABEL
from table.play.house import guests, signing_in, tallies
from table.play.refusals import BadPhrase, Banned, NoSuchGuest
from table.play.text import tidy
from table.views.api import address_of, for_guest, guest_of, read, refusing
from table.views.identity import identify, secret_for
from table.views.qr import qr_code

WRONG_PHRASES_A_MINUTE: Final = 80
CHANGES_A_MINUTE: Final = 60
MOST_SET_ASIDE: Final = 20
LONGEST_USER_AGENT: Final = 300
TOO_FAST: Final = gettext_noop("That was too fast. Wait a moment and try again.")


class _Offer(Struct):
    phrase: str
    ask: bool = False
    """Only say whose it is."""


class _Choice(Struct):
    tag: int


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "table/own/sign_in.html", {"guest": guest_of(request)})


@require_POST
@never_cache
@for_guest
def phrase(request: HttpRequest, guest: Guest) -> HttpResponse:
    _count(guest)
    words = signing_in.new_phrase(guest, timezone.now())
    # After the #, so that it reaches neither a server's log nor a referrer.
    link = f"{addresses.site(request)}{reverse('sign_in')}#{words}"
    return JsonResponse({"phrase": words, "link": link, "qr_code": qr_code(link)})


@require_POST
@never_cache
@refusing
def sign_in(request: HttpRequest) -> HttpResponse:
    offer = read(request, _Offer)
    guest = _owner(request, offer.phrase)
    answer = JsonResponse({"name": guest.name, "tag": guest.pk})
    if offer.ask:
        return answer
    secret = secrets_here(request).get(guest)
    if secret is None:
        _count(guest)
        # A second tap abandons the first one's answer, and must not make a second browser.
        secret = secret_for(request, guest.phrase.key)
        signing_in.sign_in(guest, secret, _label(request), timezone.now())
    return _become(request, answer, guest, secret)


@require_POST
@refusing
def switch(request: HttpRequest) -> HttpResponse:
    tag = read(request, _Choice).tag
    for guest, secret in secrets_here(request).items():
        if guest.pk == tag:
            return _become(request, JsonResponse({"name": guest.name, "tag": tag}), guest, secret)
    raise NoSuchGuest


@require_POST
@for_guest
def sign_out_others(request: HttpRequest, guest: Guest) -> HttpResponse:
    _count(guest)
    signing_in.sign_others_out(guest)
    return JsonResponse({})


def secrets_here(request: HttpRequest) -> dict[Guest, str]:
    """This browser's guest, and then those whom it has set aside."""
    offered = cookies.guest_secrets(request)
    guest = guests.look_up(offered)
    found = {guest: guests.secret_among(offered, guest)} if guest else {}
    for secret in request.COOKIES.get(cookies.SET_ASIDE, "").split(".")[:MOST_SET_ASIDE]:
        if earlier := guests.find(secret):
            found.setdefault(earlier, secret)
    return found


def _become(request: HttpRequest, answer: HttpResponse, guest: Guest, secret: str) -> HttpResponse:
    """Whoever had this browser is set aside, and can be switched back to."""
    others = [kept for other, kept in secrets_here(request).items() if other != guest]
    if others:
        identify(answer, ".".join(others[:MOST_SET_ASIDE]), cookies.SET_ASIDE)
    return identify(answer, secret)


def _owner(request: HttpRequest, typed: str) -> Guest:
    often = gettext_noop("Too many wrong phrases have come from here. Try again in a minute.")
    guesses = f"phrases {address_of(request)}", WRONG_PHRASES_A_MINUTE, timezone.now(), often
    tallies.require_room(*guesses)
    guest = signing_in.owner_of(typed)
    if guest is None:
        tallies.count(*guesses)
        raise BadPhrase
    if guest.banned:
        raise Banned
    return guest


def _count(guest: Guest) -> None:
    tallies.count(f"signings {guest.pk}", CHANGES_A_MINUTE, timezone.now(), TOO_FAST)


def _label(request: HttpRequest) -> str:
    said = request.headers.get("User-Agent", "")[:LONGEST_USER_AGENT]
    parts = ua_parser.parse_user_agent(said), ua_parser.parse_os(said)
    return tidy(" · ".join(part.family for part in parts if part))[:LONGEST_LABEL]
