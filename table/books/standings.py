"""Who leads, by net result. Stacks and gifts are not winnings, and house guests do not count.

Nor do banned or erased guests, or the stand-in that a guest was while they waited for a lost seat.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final

from django.db.models import F, Q, QuerySet, Sum
from django.db.models.expressions import Combinable

from table.books import booking
from table.models import Contestant, Night, Stack, Table, Tournament
from table.models.guests import IN_GOOD_STANDING

WHO: Final = ("guest", "guest__name", "guest__portrait")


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
    return of_tournaments(Tournament.objects.filter(pk=tournament.pk)).get(tournament.pk, [])


def of_tournaments(
    tournaments: QuerySet[Tournament], among: Q = IN_GOOD_STANDING
) -> dict[int, list[Standing]]:
    """By number, in one query. One that nobody entered is left out."""
    entered = Contestant.objects.filter(among, tournament__in=tournaments).order_by("-net", "guest")
    rows = defaultdict(list)
    for number, *row in entered.values_list("tournament", *WHO, "net"):
        rows[number].append(row)
    return {number: _sharing_places(own) for number, own in rows.items()}


def _ranked(results: QuerySet[Any], result: Combinable) -> list[Standing]:
    summed = results.filter(IN_GOOD_STANDING).values_list(*WHO).annotate(result=Sum(result))
    return _sharing_places(summed.order_by(F("result").desc(), "guest"))


def _sharing_places(rows: Iterable[Sequence[Any]]) -> list[Standing]:
    standings: list[Standing] = []
    for place, (tag, name, portrait, net) in enumerate(rows, start=1):
        shared = standings[-1].place if standings and standings[-1].net == net else None
        standings.append(Standing(shared or place, tag, name, int(net), portrait))
    return standings
