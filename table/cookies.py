"""Cookies know no ports, so two houses on one machine are sent each other's.

Each house therefore keeps its cookies under names of its own, such as `guest_3fa9c2d1`. It also
reads and writes the plain names, which are all that some programs and older browsers send back.
Views, and Django's own sessions and CSRF check, see only the plain names.
"""

from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils.deprecation import MiddlewareMixin

from table.play.house import guests

CSRF: Final = "csrftoken"
KNOWN_BROWSER: Final = "known_browser"
MESSAGES: Final = "messages"
SET_ASIDE: Final = "set_aside"
"""The secrets of guests who had this browser before another signed in."""
# Not the language's: it is one person's choice, and any house can read it.
KEPT_APART: Final = (guests.COOKIE, "sessionid", CSRF, KNOWN_BROWSER, MESSAGES, SET_ASIDE)
# A browser keeps about 180 for one site.
MOST_TRIED: Final = 200


def own_name(name: str) -> str:
    return f"{name}_{settings.HOUSE_MARK}"


def guest_secrets(request: HttpRequest) -> list[str]:
    """All that may be this house's, likeliest first. A house that is moved has a new mark."""
    sent = _sent(request)
    likeliest = [sent.get(own_name(guests.COOKIE)), sent.get(guests.COOKIE)]
    secrets = filter(None, [*likeliest, *_marked(sent, guests.COOKIE)])
    return list(dict.fromkeys(secrets))[:MOST_TRIED]


class OwnCookies(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        cookies.pop(MESSAGES, None)
        for name in KEPT_APART:
            # A script copies the plain cookie into the header as it sends, whoever set it last.
            copied = name == CSRF and name in cookies and "X-CSRFToken" in request.headers
            if own_name(name) in cookies and not copied:
                cookies[name] = cookies[own_name(name)]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for name in [name for name in KEPT_APART if name in response.cookies]:
            plain, own = response.cookies[name], own_name(name)
            response.cookies[own] = plain.value
            response.cookies[own].update(plain)
            if name == MESSAGES or not _may_replace(_sent(request), name, plain.value):
                del response.cookies[name]
        return response


def _may_replace(sent: dict[str, str], name: str, value: str) -> bool:
    """Not if the cookie of the plain name may be all that signs someone in to another house."""
    old = sent.get(name)
    if not value:
        return old == sent.get(own_name(name))
    keeps_own_names = any(own_name(other) in sent for other in KEPT_APART)
    if name == CSRF or not keeps_own_names or old in (None, "", value, *_marked(sent, name)):
        return True
    return name == guests.COOKIE and guests.find(old) is not None


def _marked(sent: dict[str, str], name: str) -> list[str]:
    return [value for other, value in sent.items() if other.startswith(f"{name}_")]


def _sent(request: HttpRequest) -> dict[str, str]:
    return parse_cookie(request.META.get("HTTP_COOKIE", ""))
