"""Who a browser is. A guest has no account: only a secret in a cookie, stored here as a hash."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from random import Random
from typing import Final

from django.core import signing
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_noop

from table.models import Action, Browser, Guest
from table.play.changes import changing
from table.play.refusals import BadName
from table.play.seats import presence
from table.play.show import announce
from table.play.state import SYSTEM_CHANCE, Clock
from table.play.store import rows
from table.play.text import tidy_within

COOKIE: Final = "guest"
LONGEST_NAME: Final = 24
HOSTS_NAME_LASTS: Final = timedelta(days=1)
MOVE_LINK_LASTS: Final = timedelta(minutes=5)
SIGNED_OUT: Final = "signed out:"
# Of the queues, only those in which the digits of the guest's number appear are read.
WHERE_THEY_ARE: Final = (
    "SELECT table_id, CAST(NULL AS text) FROM table_stack WHERE guest_id = %s AND seat IS NOT NULL"
    " UNION ALL SELECT table_id, NULL FROM table_presence WHERE guest_id = %s UNION ALL"
    " SELECT table_id, CAST(queue AS text) FROM table_round WHERE CAST(queue AS text) LIKE %s"
)


def find(secret: str | None, clock: Clock = timezone.now) -> Guest | None:
    return find_among([secret] if secret else [], clock)


def find_among(offered: Sequence[str], clock: Clock = timezone.now) -> Guest | None:
    """As `look_up`, for a page: whoever is returned counts as seen."""
    guest = look_up(offered)
    return guest if guest and presence.note_seen([guest], clock()) else None


def look_up(offered: Sequence[str]) -> Guest | None:
    """The guest of the first secret that has one. It only reads."""
    keys = [hashed(secret) for secret in offered]
    found = {guest.key: guest for guest in Guest.objects.filter(key__in=keys)}
    if keys and keys[0] not in found:
        for browser in Browser.objects.filter(key__in=keys).select_related("guest"):
            found[browser.key], browser.guest.browser_key = browser.guest, browser.key
    return next((found[key] for key in keys if key in found), None)


def seated_among(offered: Sequence[str]) -> list[str]:
    """The secrets whose guests hold a seat, at any table. It only reads."""
    secret_of = {hashed(secret): secret for secret in offered}
    first = Guest.objects.filter(key__in=secret_of, stacks__seat__isnull=False)
    later = Browser.objects.filter(key__in=secret_of, guest__stacks__seat__isnull=False)
    return [secret_of[key] for (key,) in first.values_list("key").union(later.values_list("key"))]


def secret_among(offered: Sequence[str], guest: Guest) -> str:
    """The one by which `find_among` found them."""
    return next(secret for secret in offered if hashed(secret) == (guest.browser_key or guest.key))


def is_shut_out(guest: Guest, night_id: int | None) -> bool:
    """Of the house, or of that night."""
    if guest.banned or night_id is None:
        return guest.banned
    return guest.attendances.filter(night=night_id, removed=True).exists()


def secret_for(*request: str) -> str:
    """The same each time that one request is made, so that an answer which was lost can be given
    again though no secret is stored. Part of `request` must be known to its browser alone.
    """
    digest = salted_hmac("guest's secret", json.dumps(request), algorithm="sha256").digest()
    return urlsafe_base64_encode(digest)


def checked_name(name: str) -> str:
    line = tidy_within(name, LONGEST_NAME)
    if line is None:
        raise BadName(
            gettext_noop("A name can have at most %(most)s characters."), most=LONGEST_NAME
        )
    if not line:
        raise BadName(gettext_noop("Type a name, so that the table knows who you are."))
    return line


def welcome(name: str, secret: str | None = None) -> tuple[Guest, str]:
    """A new guest, and the secret for their cookie. One secret makes one guest."""
    fields, secret = {"name": checked_name(name)}, secret or secrets.token_urlsafe()
    return Guest.objects.get_or_create(key=hashed(secret), defaults=fields)[0], secret


def named_by_host(guest: Guest, clock: Clock = timezone.now) -> bool:
    """Whether they must keep the name that they have."""
    since = clock() - HOSTS_NAME_LASTS
    return guest.actions.filter(kind=Action.Kind.RENAME, at__gt=since).exists()


def rename(
    guest: Guest, name: str, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE
) -> None:
    name = checked_name(name)
    if name != guest.name:
        edit(guest, name=name)
        _show_afresh(guest, clock, chance)


def choose_portrait(
    guest: Guest, portrait: int | None, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE
) -> None:
    if portrait != guest.portrait:
        edit(guest, portrait=portrait)
        _show_afresh(guest, clock, chance)


def _show_afresh(guest: Guest, clock: Clock, chance: Random) -> None:
    for table_id in tables_of(guest):
        with changing(table_id, clock, chance) as table:
            table.reseated.add(guest.pk)
            if stack := table.stack_of(guest.pk):
                announce.seat(table, stack)
            if guest.pk in table.round.queue:
                announce.queue(table)


def edit(guest: Guest, **fields: object) -> None:
    """They may be in the standings of tables that they left long ago, which must notice."""
    for name, value in fields.items():
        setattr(guest, name, value)
    guest.save(update_fields=list(fields))
    guest.stacks.update(guest_edits=F("guest_edits") + 1)


def tables_of(guest: Guest) -> list[int]:
    """Where they have a seat, a socket or a place in the queue, in the order of locking."""
    found = rows.select(WHERE_THEY_ARE, guest.pk, guest.pk, f"%{guest.pk}%")
    return sorted({pk for pk, queue in found if queue is None or guest.pk in json.loads(queue)})


def unusable_key() -> str:
    """A key that no secret hashes to."""
    return SIGNED_OUT + secrets.token_hex(16)


def reconnect(guest: Guest, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE) -> None:
    """Close their sockets, so that each must show its cookie again.

    Commit the change of keys first: a socket that opens later checks its cookie by itself.
    """
    for table_id in tables_of(guest):
        with changing(table_id, clock, chance) as table:
            table.dismissed.add(guest.pk)


def move_token(guest: Guest) -> str:
    """A short-lived token that makes another device this guest, in place of this browser.

    It is signed with this browser's key, which the move replaces, so it works only once.
    """
    return _signer(guest).sign(str(guest.pk))


def guest_to_move(token: str) -> Guest | None:
    number = token.partition(":")[0]
    known = number.isascii() and number.isdigit() and len(number) < 19
    guest = Guest.objects.filter(pk=int(number), style="", banned=False).first() if known else None
    if guest is None:
        return None
    for key in ("", *guest.browsers.values_list("key", flat=True)):
        guest.browser_key = key
        with suppress(signing.BadSignature):
            _signer(guest).unsign(token, max_age=MOVE_LINK_LASTS)
            return guest
    return None


def move(guest: Guest, secret: str | None = None) -> str | None:
    """Give the guest a new secret, which shuts out the old device. None if another was first."""
    secret, key = secret or secrets.token_urlsafe(), (guest.browser_key or guest.key)
    if guest.browser_key:
        moved = Browser.objects.filter(key=key).update(key=hashed(secret), label="")
    else:
        moved = Guest.objects.filter(key=key).update(key=hashed(secret))
    if not moved:
        return None
    reconnect(guest)
    return secret


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _signer(guest: Guest) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"move:{guest.browser_key or guest.key}")
