"""What the routes under /api/ share: who is asking, reading a body, and refusing."""

from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Any, Final

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse, RawPostDataException

from table import cookies
from table.models import Guest
from table.play.house import guests, tallies
from table.play.refusals import BadMessage, Banned, HouseFull, Muted, NoGuest, NotHost, Refusal

View = Callable[..., HttpResponse]

# The last is a multipart form, which the CSRF check has already consumed.
UNREADABLE: Final = (
    msgspec.DecodeError,
    UnicodeError,
    RecursionError,
    RequestDataTooBig,
    RawPostDataException,
)
STATUSES: Final = {Banned: 403, Muted: 403, NotHost: 403, HouseFull: 409, tallies.OverTally: 429}


def guest_of(request: HttpRequest) -> Guest | None:
    return guests.find_among(cookies.guest_secrets(request))


def address_of(request: HttpRequest) -> str:
    """With IPv6, one home or phone has a whole /64 to choose its addresses from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        six = IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))


def read(request: HttpRequest, shape: Any) -> Any:
    try:
        return msgspec.json.decode(request.body, type=shape)
    except msgspec.ValidationError as error:
        raise BadMessage(cause=str(error)[:120]) from None
    except UNREADABLE:
        raise BadMessage(cause="the body must be a JSON object") from None


def refused(refusal: Refusal, status: int | None = None) -> JsonResponse:
    usual = next((code for kind, code in STATUSES.items() if isinstance(refusal, kind)), 400)
    body = {"code": refusal.code, "message": refusal.sentence()}
    response = JsonResponse(body, status=status or usual)
    if isinstance(refusal, tallies.OverTally):
        response["Retry-After"] = refusal.seconds
    return response


def refusing(view: View) -> View:
    """The view may raise a refusal."""

    @wraps(view)
    def answering(request: HttpRequest, **path: Any) -> HttpResponse:
        try:
            return view(request, **path)
        except Refusal as refusal:
            return refused(refusal)

    return answering


def for_guest(view: View, *, even_banned: bool = False) -> View:
    """As `refusing`, and the view is given the guest after the request."""

    @wraps(view)
    def with_guest(request: HttpRequest, **path: Any) -> HttpResponse:
        guest = guest_of(request)
        if guest is None:
            raise NoGuest
        if guest.banned and not even_banned:
            raise Banned
        return view(request, guest, **path)

    return refusing(with_guest)
