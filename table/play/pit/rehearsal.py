"""A whole evening, played by house guests in about five minutes, for an organiser to watch.

It moves on only while its TV is open, and a host may take any of its steps sooner.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Final, TypeAlias

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from table.models import Guest, Night, Table
from table.play.hand import company
from table.play.pit import finals, nights, tournaments
from table.play.pit.orders import Order
from table.play.seats import seating
from table.play.state import SYSTEM_CHANCE, Clock
from table.play.store.locks import lock_night
from table.rules.seats import SEATS
from table.rules.styles import STYLES

Step: TypeAlias = Callable[[Order], object]

HEADS: Final = 40
# Each table keeps a seat for a phone.
A_TABLE: Final = len(SEATS) - 1
ARRIVE_TOGETHER: Final = 2
SETTINGS: Final = nights.PARTY | {"betting_seconds": 7, "pace": 0.7, "listed": False}
HANDS: Final = 6
FINAL: Final = tournaments.FinalTable(seats=8, hands=5)
BEFORE_THE_FINAL: Final = timedelta(seconds=18)
AFTER_THE_PODIUM: Final = timedelta(minutes=5)


@transaction.atomic
def start(order: Order, title: str, host: Guest | None = None) -> Night:
    night = nights.start_night(order, title, HEADS, SETTINGS, host)
    night.rehearsal = True
    night.save(update_fields=["rehearsal"])
    return night


def due(night_slugs: Collection[str], now: datetime) -> list[int]:
    """Those of these nights that are rehearsals with a step to take."""
    found = Night.objects.filter(slug__in=night_slugs, rehearsal=True)
    return [night.pk for night in found if _next_step(night, now)]


@transaction.atomic
def move_on(night_id: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE) -> None:
    """Safe to call at any time, from any process."""
    night = lock_night(Night(pk=night_id))
    if step := _next_step(night, clock()):
        # A host may have stood in its way, as by replacing every finalist. It then waits for them.
        with suppress(ValidationError):
            step(Order("the house", "A rehearsal", clock=clock, chance=chance))


def _next_step(night: Night, now: datetime) -> Step | None:
    running = night.tables.filter(closed=False, round__paused_at=None)
    tables = list(running.annotate(taken=Count("stacks", Q(stacks__seat__isnull=False))))
    event = night.contests.last()
    if not tables:
        return None
    if event is None:
        if roomy := [table for table in tables if table.taken < A_TABLE]:
            return partial(_bring_guests, night, min(roomy, key=lambda table: table.pk))
        if len({table.terms.contest for table in night.tables.filter(closed=False)}) > 1:
            return None
        stack = max(night.stack, tables[0].minimum)
        return partial(
            tournaments.start_tournament,
            night=night,
            hands=HANDS,
            stack=stack,
            final=FINAL,
            secret_hands=1,
        )
    waited = now - (event.podium_at or now)
    if event.awaits_final and waited >= BEFORE_THE_FINAL:
        return partial(finals.start_final, night=night)
    if event.finished and not event.ended and waited >= AFTER_THE_PODIUM:
        return partial(nights.close, night=night)
    return None


def _bring_guests(night: Night, row: Table, order: Order) -> None:
    come = Guest.objects.filter(stacks__table__night=night).exclude(style="").distinct().count()
    with order.at(row.pk) as table:
        for number in range(come, come + min(ARRIVE_TOGETHER, A_TABLE - len(table.seats))):
            turn, style = divmod(number, len(STYLES))
            guest = company.house_guest([*STYLES][style], turn + 1)
            seating.sit(table, guest, seating.best_free_seats(table)[0])
