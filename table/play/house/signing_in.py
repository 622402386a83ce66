"""A phrase that makes any browser this guest. There is still no account."""

import textwrap
from datetime import datetime
from typing import Final

from django.db import transaction

from table.models import Browser, Guest, Phrase
from table.models.codes import letters
from table.play.house import guests
from table.play.text import as_code

# Worth 86 bits, so that even its hash need be neither slow nor salted.
PHRASE_LETTERS: Final = 20
LETTERS_A_GROUP: Final = 4
MOST_BROWSERS: Final = 50


def new_phrase(guest: Guest, now: datetime) -> str:
    """It cancels any other, and cannot be shown again."""
    phrase = letters(PHRASE_LETTERS)
    Phrase.objects.update_or_create(
        guest=guest, defaults={"key": guests.hashed(phrase), "made_at": now}
    )
    return "-".join(textwrap.wrap(phrase, LETTERS_A_GROUP))


def wants_phrase(guest: Guest | None) -> bool:
    """Whether losing this browser would lose them."""
    return guest is not None and not Phrase.objects.filter(guest=guest).exists()


def owner_of(typed: str) -> Guest | None:
    return Guest.objects.filter(phrase__key=guests.hashed(as_code(typed))).first()


@transaction.atomic
def sign_in(guest: Guest, secret: str, label: str, now: datetime) -> None:
    """One secret makes one browser. Beyond the limit, the one that signed in longest ago goes."""
    fields = {"guest": guest, "label": label, "signed_in_at": now}
    Browser.objects.get_or_create(key=guests.hashed(secret), defaults=fields)
    oldest = guest.browsers.order_by("-pk").values_list("pk", flat=True)[MOST_BROWSERS:]
    Browser.objects.filter(pk__in=list(oldest)).delete()


def sign_others_out(guest: Guest) -> None:
    """All but the browser by which they were found."""
    with transaction.atomic():
        if guest.browser_key:
            Guest.objects.filter(pk=guest.pk).update(key=guests.unusable_key())
        guest.browsers.exclude(key=guest.browser_key).delete()
    guests.reconnect(guest)


def forget(guest: Guest) -> None:
    """Their phrase, and every browser that signed in with one."""
    Phrase.objects.filter(guest=guest).delete()
    guest.browsers.all().delete()
