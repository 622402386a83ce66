"""Who is waiting for a seat, and where there is one. Nothing here takes a lock or writes."""

from collections.abc import Iterable
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from table.models import Presence, Purse, Round, Stack, Table
from table.play.state import RoundState
from table.rules.seats import SEATS


class Waiter(NamedTuple):
    tag: int
    table_id: int
    since: float


def queues_of(night_id: int) -> QuerySet[Round]:
    return Round.objects.filter(table__night=night_id).exclude(queue=[]).order_by("pk")


def waiters(rounds: Iterable[Round | RoundState]) -> list[Waiter]:
    """Each table's queue in its own order, and between tables the longest wait first."""
    queues = [
        [Waiter(tag, round_.pk, round_.queue_joined.get(str(tag), 0)) for tag in round_.queue]
        for round_ in rounds
    ]
    return list(merge(*queues, key=attrgetter("since")))


def awake(waiting: list[Waiter]) -> list[Waiter]:
    """Those who have a socket open at the table where they queue."""
    sockets = Presence.objects.filter(guest__in={waiter.tag for waiter in waiting})
    here = set(sockets.values_list("guest", "table"))
    return [waiter for waiter in waiting if (waiter.tag, waiter.table_id) in here]


def already_seated(night_id: int, waiting: list[Waiter]) -> set[int]:
    purses = Purse.objects.filter(night=night_id, guest__in={waiter.tag for waiter in waiting})
    return set(purses.exclude(table=None).values_list("guest", flat=True))


def open_to_all(night_id: int) -> QuerySet[Table]:
    """The tables that a guest who queues at another may be sent to."""
    tables = Table.objects.filter(night=night_id, closed=False, locked=False)
    return tables.exclude(round__hands_left=0)


def free_seats(tables: QuerySet[Table]) -> dict[int, int]:
    """How many each of these tables has, if any: the fullest first, for company."""
    taken = Count("stacks", filter=Q(stacks__seat__isnull=False))
    with_room = tables.annotate(taken=taken).filter(taken__lt=len(SEATS)).order_by("-taken", "pk")
    return {pk: len(SEATS) - count for pk, count in with_room.values_list("pk", "taken")}


def seats_coming_free(tables: QuerySet[Table]) -> int:
    """Those of guests who are leaving, and of idlers who have been warned."""
    going = Q(leaving=True) | Q(stands_at__isnull=False)
    return Stack.objects.filter(going, table__in=tables).count()
