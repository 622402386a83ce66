"""Clearing away what nobody needs any more. The books are never touched.

Every process may be doing this at once, so each passes over the rows that another has locked.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, Final

import msgspec
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models, transaction

from table.models import ChatLine, Commit, Guest, Round, Tally
from table.play import show
from table.play.seats import presence

BATCH: Final = 100
CHAT_KEPT: Final = timedelta(days=7)
GUESTS_KEPT: Final = timedelta(days=7)


@transaction.atomic
def clear(now: datetime) -> bool:
    """Clear one batch of each kind. Returns whether there may be more."""
    presence.forget_old_leases(now)
    failed_log_ins = AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME)
    batches = (
        _clear_chat(now - CHAT_KEPT),
        _clear_guests(now),
        _delete(Tally.objects.filter(expires_at__lte=now)),
        _delete(Session.objects.filter(expire_date__lt=now)),
        _delete(failed_log_ins),
    )
    return any(len(batch) == BATCH for batch in batches)


def _batch(rows: models.QuerySet[Any]) -> list[Any]:
    return list(rows.select_for_update(skip_locked=True)[:BATCH])


def _delete(rows: models.QuerySet[Any]) -> list[Any]:
    if batch := _batch(rows):
        rows.filter(pk__in=[row.pk for row in batch]).delete()
    return batch


def _clear_chat(before: datetime) -> list[ChatLine]:
    lines = _delete(ChatLine.objects.filter(at__lt=before).order_by("at"))
    # A table's latest commits repeat its chat, and a quiet table keeps them for good.
    tables = {line.table_id for line in lines}
    talk = Commit.objects.filter(table__in=tables, messages__contains='"type":"chat"')
    stale = [
        pk
        for pk, messages in talk.select_for_update(skip_locked=True).values_list("pk", "messages")
        if any(
            message["type"] == "chat" and message["at"] <= show.milliseconds(before)
            for message in msgspec.json.decode(messages)
        )
    ]
    Commit.objects.filter(pk__in=stale).update(messages="")
    return lines


def _clear_guests(now: datetime) -> list[Guest]:
    """Whoever is looked at leaves the front of the line, so those who stay are not read again.

    Nobody here can be sitting down: no page or table has seen them for a week, and a socket
    that is older than that is a mention. While they are locked, no new mention can commit.
    """
    unseen = Guest.objects.filter(seen_at__lt=now - GUESTS_KEPT - presence.SEEN_WITHIN)
    batch = _batch(unseen.order_by("seen_at"))
    if not batch:
        return batch
    tags = {guest.pk for guest in batch}
    # The pit log has a stand-in's number only in its text.
    for_good = _mentioned(tags, lasting=True) | {
        guest.pk for guest in batch if guest.is_house or guest.same_as_id
    }
    queues = Round.objects.exclude(queue=[]).values_list("queue", flat=True)
    for_now = _mentioned(tags, lasting=False).union(
        *queues, (guest.pk for guest in batch if guest.banned or guest.muted)
    )
    Guest.objects.filter(pk__in=for_good).update(seen_at=None)
    Guest.objects.filter(pk__in=(tags & for_now) - for_good).update(seen_at=now)
    Guest.objects.filter(pk__in=tags - for_good - for_now).delete()
    return batch


def _mentioned(tags: Collection[int], *, lasting: bool) -> set[int]:
    """Those whom some row refers to. The models are asked, so that a new one cannot be missed."""
    found: set[int] = set()
    for link in Guest._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and lasting == (link.on_delete is models.PROTECT):
            rows = link.field.model._base_manager.filter(**{link.field.name: models.OuterRef("pk")})
            found.update(
                Guest.objects.filter(models.Exists(rows), pk__in=tags).values_list("pk", flat=True)
            )
    return found
