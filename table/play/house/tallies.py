"""Limits of so many a minute, counted in the database so that every process sees one count."""

import math
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.utils.crypto import salted_hmac

from table.models import Tally
from table.play.refusals import TooFast

WINDOW: Final = timedelta(minutes=1)


class OverTally(TooFast):
    def __init__(self, template: str, wait: timedelta) -> None:
        super().__init__(template)
        self.seconds = math.ceil(wait.total_seconds())


def count(
    subject: str,
    most: int,
    now: datetime,
    refusal: str,
    *,
    adding: int = 1,
    window: timedelta = WINDOW,
) -> None:
    """Add to `subject`'s count, or raise `OverTally`. A window runs from its first count."""
    # First without a lock: on SQLite, a flood that took one would hold up every table.
    require_room(subject, most - adding + 1, now, refusal, window)
    with transaction.atomic():
        rows = Tally.objects.select_for_update()
        tally, _ = rows.get_or_create({"expires_at": now}, key=_key(subject))
        _check(tally, most - adding + 1, now, refusal, window)
        if not _running(tally, now, window):
            tally.count, tally.expires_at = 0, now + window
        tally.count += adding
        tally.save()


def require_room(
    subject: str, most: int, now: datetime, refusal: str, window: timedelta = WINDOW
) -> None:
    """For guesses, of which only the wrong ones count. Over the limit, a right one fails too."""
    _check(Tally.objects.filter(key=_key(subject)).first(), most, now, refusal, window)


def _check(tally: Tally | None, most: int, now: datetime, refusal: str, window: timedelta) -> None:
    if tally and _running(tally, now, window) and tally.count >= most:
        raise OverTally(refusal, min(tally.expires_at - now, window))


def _key(subject: str) -> str:
    return salted_hmac("tally", subject, algorithm="sha256").hexdigest()


def _running(tally: Tally, now: datetime, window: timedelta) -> bool:
    # Machines' clocks differ a little. One that ends later still is from before a clock's jump.
    return now < tally.expires_at <= now + window + WINDOW
