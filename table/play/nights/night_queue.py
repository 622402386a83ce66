"""A night's queues as one: whoever waits at any of its tables gets a seat at any other.

A chore serves them, and not a table's batch. A seat can come free at a table that no process is
watching, and a batch would need other tables' locks.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from random import Random
from typing import Final

from django.utils import timezone

from table.models import Stack
from table.play.changes import changing
from table.play.refusals import Refusal
from table.play.seats import idlers, presence, queueing, seating, vacancies
from table.play.seats.vacancies import Seating, Waiter
from table.play.state import SYSTEM_CHANCE, Clock
from table.play.store import loading, rows
from table.play.store.locks import TableBusy

QUEUES: Final = (
    "SELECT DISTINCT night_id FROM table_table JOIN table_round ON table_id = id"
    " WHERE night_id IS NOT NULL AND queue <> '[]' AND id IN"
)


def nights_waiting(table_ids: Collection[int]) -> list[int]:
    """The nights that have a queue at any of these tables."""
    return sorted(night_id for (night_id,) in rows.select(f"{QUEUES} {rows.among(table_ids)}"))


def nights_to_serve(table_ids: Collection[int], clock: Clock = timezone.now) -> list[int]:
    """Those of them where `serve` has something to try. Merely waiting costs no commit."""
    return [night_id for night_id in nights_waiting(table_ids) if _can_move(night_id, clock())]


def serve(night_id: int, clock: Clock = timezone.now, chance: Random = SYSTEM_CHANCE) -> None:
    """Safe to call at any time. It waits for no table: what is left undone, the next call does."""
    tables = vacancies.survey(night_id)
    queues = vacancies.queues(night_id, tables)
    with suppress(TableBusy):
        for waiter in queues.seated:
            _strike_off(waiter, clock, chance)
        for served, waiter in enumerate(queues.awake):
            if served or queues.seated:
                tables = vacancies.survey(night_id)
            if not (with_room := vacancies.with_room(tables)):
                for table_id in _with_idlers(tables, len(queues.awake) - served, clock()):
                    with changing(table_id, clock, chance, wait=False) as table:
                        idlers.warn(table)
                return
            for table_id in with_room:
                if table_id != waiter.table_id and _move(waiter, table_id, clock, chance):
                    break


def _can_move(night_id: int, now: datetime) -> bool:
    tables = vacancies.survey(night_id)
    seated, _, awake = vacancies.queues(night_id, tables)
    return bool(
        seated or (awake and (vacancies.with_room(tables) or _with_idlers(tables, len(awake), now)))
    )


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


def _with_idlers(tables: list[Seating], wanted: int, now: datetime) -> list[int]:
    """Those that should warn someone. One with no queue does not know that seats are wanted."""
    lacking = wanted - sum(table.coming_free for table in tables if table.open_to_all)
    paces = {
        table.pk: table.pace
        for table in tables
        if table.open_to_all
        and not table.queue
        and idlers.time_runs(in_tournament=bool(table.tournament_id), paused=table.paused)
    }
    if lacking <= 0 or not paces:
        return []
    since = now - min(map(idlers.unwarned_for, paces.values()))
    quiet = Stack.objects.filter(table__in=paces, seat__isnull=False, idle_since__lte=since)
    due = [
        stack.table_id
        for stack in quiet.select_related("guest").order_by("idle_since", "pk")
        if idlers.is_due_a_warning(stack, paces[stack.table_id], now)
    ]
    return list(dict.fromkeys(due[:lacking]))
