"""Who leads, by net result. Stacks and gifts are not winnings, and house guests do not count.

Nor do banned or erased guests, or the stand-in that a guest was while they waited for a lost seat.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet, Sum
from django.db.models.expressions import Combinable

from table.books import booking
from table.models import Night, Stack, Table, Tournament


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Equal results share a place, and the next is skipped: 1, 1, 3."""
    tag: int
    name: str
    net: int
    portrait: int | None = None


def of_table(table: Table) -> list[Standing]:
    return _ranked(Stack.objects.filter(table=table), booking.net())


def of_night(night: Night) -> list[Standing]:
    return _ranked(Stack.objects.filter(table__night=night), F("net"))


def of_tournament(tournament: Tournament) -> list[Standing]:
    return _ranked(tournament.contestants.all(), F("net"))


def _ranked(results: QuerySet[Any], result: Combinable) -> list[Standing]:
    rows = (
        results.filter(
            guest__style="", guest__banned=False, guest__erased=False, guest__same_as=None
        )
        .values_list("guest", "guest__name", "guest__portrait")
        .annotate(result=Sum(result))
        .order_by(F("result").desc(), "guest")
    )
    standings: list[Standing] = []
    for place, (tag, name, portrait, net) in enumerate(rows, start=1):
        shared = standings[-1].place if standings and standings[-1].net == net else None
        standings.append(Standing(shared or place, tag, name, int(net), portrait))
    return standings
