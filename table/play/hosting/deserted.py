"""A private night closes by itself once all its tables have stood empty for long enough."""

from datetime import datetime, timedelta
from random import Random
from typing import Final

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from table.models import Night, Table
from table.play.pit import Order, nights
from table.play.state import SYSTEM_CHANCE, Clock
from table.play.store import locks

# Long enough for a dinner.
STANDS_EMPTY: Final = timedelta(hours=2)


def due(now: datetime) -> list[int]:
    return _deserted(Table.objects.all(), now)


@transaction.atomic
def close(night_id: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE) -> None:
    """Unless somebody has come back, or another process was first."""
    night = locks.lock_night(Night(pk=night_id))
    if _deserted(night.tables.all(), clock()):
        nights.close(Order("the house", "It was left empty", clock=clock, chance=chance), night)


def _deserted(tables: QuerySet[Table], now: datetime) -> list[int]:
    private = tables.filter(guest_opened=True, closed=False, night__isnull=False)
    in_use = Q(round__empty_since=None) | Q(round__empty_since__gt=now - STANDS_EMPTY)
    counted = private.order_by().values("night").annotate(in_use=Count("pk", filter=in_use))
    return [row["night"] for row in counted.filter(in_use=0)]
