"""Throttled log-in, which a stranger cannot use to keep the host out.

Behind a tunnel everyone has one address. So a browser that has logged in to an account is given
a signed mark, and its failures for that account are counted apart from everyone else's.
"""

import secrets
from datetime import timedelta
from typing import Any, Final

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from table.cookies import KNOWN_BROWSER

MARK_LASTS: Final = timedelta(days=400)


def log_in(request: HttpRequest) -> HttpResponse:
    before = request.user.pk
    response = admin.site.login(request)
    if request.user.pk not in (None, before):
        response.set_signed_cookie(
            KNOWN_BROWSER,
            secrets.token_hex(),
            salt=request.user.get_username(),
            max_age=MARK_LASTS,
            path=reverse("admin:login"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that a failure is counted under."""
    name = str((credentials or request.POST).get("username") or "").replace("\0", "")[:150]
    mark = request.get_signed_cookie(KNOWN_BROWSER, "", salt=name)
    return f"{name} {mark}" if mark else name


def address_of(request: HttpRequest) -> str | None:
    return request.META.get("REMOTE_ADDR")


@receiver(post_save, sender=User)
def lift_lock_out(instance: User, **signal: Any) -> None:
    # Django holds a new password here from `set_password` until the save is over.
    if getattr(instance, "_password", None) is not None:
        name = instance.get_username()
        AccessAttempt.objects.filter(Q(username=name) | Q(username__startswith=f"{name} ")).delete()
