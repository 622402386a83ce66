"""A night's queues as one: whoever waits at any of its tables gets a seat at any other.

A chore serves them, and not a table's batch. A seat can come free at a table that no process is
watching, and a batch would need other tables' locks.
"""

from collections.abc import Collection
from contextlib import suppress
from random import Random

from django.utils import timezone

from table.models import Round, Stack
from table.play.changes import changing
from table.play.refusals import Refusal
from table.play.seats import idlers, presence, queueing, seating, vacancies
from table.play.seats.vacancies import Waiter
from table.play.state import SYSTEM_CHANCE, Clock
from table.play.store import loading
from table.play.store.locks import TableBusy


def nights_waiting(table_ids: Collection[int]) -> list[int]:
    """The nights that have a queue at any of these tables."""
    queues = Round.objects.filter(pk__in=table_ids, table__night__isnull=False).exclude(queue=[])
    return sorted(set(queues.values_list("table__night", flat=True)))


def serve(night_id: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE) -> None:
    """Safe to call at any time. It waits for no table: what is left undone, the next call does."""
    waiting = vacancies.waiters(vacancies.queues_of(night_id))
    if not waiting:
        return
    seated = vacancies.already_seated(night_id, waiting)
    with suppress(TableBusy):
        for waiter in waiting:
            if waiter.tag in seated:
                _strike_off(waiter, clock, chance)
        awake = vacancies.awake([one for one in waiting if one.tag not in seated])
        for served, waiter in enumerate(awake):
            if not (with_room := vacancies.free_seats(vacancies.open_to_all(night_id))):
                _warn_idlers(night_id, len(awake) - served, clock, chance)
                return
            for table_id in with_room:
                if table_id != waiter.table_id and _move(waiter, table_id, clock, chance):
                    break


def _strike_off(waiter: Waiter, clock: Clock, chance: Random) -> None:
    with changing(waiter.table_id, clock, chance, wait=False) as table:
        queueing.leave(table, waiter.tag)
        table.reseated.add(waiter.tag)


def _move(waiter: Waiter, table_id: int, clock: Clock, chance: Random) -> bool:
    """Returns whether they are out of the queue."""
    with suppress(Refusal), changing(waiter.table_id, clock, chance, wait=False) as origin:
        if waiter.tag not in origin.round.queue:
            return True
        with changing(table_id, clock, chance, wait=False) as table:
            if not table.stack_of(waiter.tag):
                if not (free := seating.best_free_seats(table)):
                    return False
                seating.sit(table, loading.guest(origin, waiter.tag), free[0])
                presence.await_page(table, waiter.tag, expected=True)
        queueing.leave(origin, waiter.tag)
        # Their snapshot names the table, and their page goes there.
        origin.reseated.add(waiter.tag)
        return True
    return False


def _warn_idlers(night_id: int, wanted: int, clock: Clock, chance: Random) -> None:
    """A table with no queue of its own does not know that its seats are wanted."""
    tables = vacancies.open_to_all(night_id)
    if (lacking := wanted - vacancies.seats_coming_free(tables)) <= 0:
        return
    idle = Stack.objects.filter(
        table__in=tables.filter(round__queue=[], round__tournament=None, round__paused_at=None),
        seat__isnull=False,
        guest__style="",
        acted=False,
        stands_at=None,
    )
    times = idle.order_by("idle_since", "pk").values_list("table", "idle_since", "table__pace")
    due = [pk for pk, since, pace in times if idlers.warning_due(since, pace) <= clock()]
    for table_id in dict.fromkeys(due[:lacking]):
        with changing(table_id, clock, chance, wait=False) as table:
            idlers.warn(table)
