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
        self.seconds = math.ceil(min(wait, WINDOW).total_seconds())


def count(subject: str, most: int, now: datetime, refusal: str) -> None:
    """Add one for `subject`, or raise `OverTally`. The minute runs from the first that counts."""
    key = salted_hmac("tally", subject, algorithm="sha256").hexdigest()

    def check(tally: Tally | None) -> None:
        if tally and _running(tally, now) and tally.count >= most:
            raise OverTally(refusal, tally.expires_at - now)

    # First without a lock: on SQLite, a flood that took one would hold up every table.
    check(Tally.objects.filter(key=key).first())
    with transaction.atomic():
        tally, _ = Tally.objects.select_for_update().get_or_create({"expires_at": now}, key=key)
        check(tally)
        if not _running(tally, now):
            tally.count, tally.expires_at = 0, now + WINDOW
        tally.count += 1
        tally.save()


def _running(tally: Tally, now: datetime) -> bool:
    # Machines' clocks differ a little. One that ends later still is from before a clock's jump.
    return now < tally.expires_at <= now + 2 * WINDOW
