"""Who leads, by net result. Stacks and gifts are not winnings, and house guests do not count.

Nor do banned or erased guests, or the stand-in that a guest was while they waited for a lost seat.
Only at a rehearsal are house guests ranked.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final

from django.db.models import Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.expressions import Combinable
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from table.books import booking
from table.models import Attendee, Contestant, Hand, Night, Purse, Stack, Table, Tournament
from table.models.guests import IN_GOOD_STANDING
from table.rules import placing
from table.rules.amounts import CHIP

WHO: Final = ("guest", "guest__name", "guest__portrait", "guest__style")
OR_OF_THE_HOUSE: Final = IN_GOOD_STANDING | ~Q(guest__style="")


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Equal results share a place, and the next is skipped: 1, 1, 3. With a final, none do."""
    tag: int
    name: str
    net: int
    """In a tournament with a final, that of the last round that they played."""
    portrait: int | None = None
    house: str = ""
    chips: int | None = None
    """With a final: the round's stack and `net`."""
    finalist: bool = False
    """They are in the final, or would be if it began now."""
    passed_over: bool = False


def of_table(table: Table) -> list[Standing]:
    return _ranked(Stack.objects.filter(IN_GOOD_STANDING, table=table), booking.net())


def of_night(night: Night) -> list[Standing]:
    among = OR_OF_THE_HOUSE if night.rehearsal else IN_GOOD_STANDING
    return _ranked(Stack.objects.filter(among, table__night=night), F("net"))


def of_tournament(tournament: Tournament) -> list[Standing]:
    return of_tournaments(Tournament.objects.filter(pk=tournament.pk)).get(tournament.pk, [])


def of_tournaments(
    tournaments: QuerySet[Tournament], among: Q = OR_OF_THE_HOUSE
) -> dict[int, list[Standing]]:
    """By number, in at most two queries. One that nobody entered is left out."""
    entered = Contestant.objects.filter(among, tournament__in=tournaments).order_by("-net", "guest")
    rows, with_finals = defaultdict(list), set()
    fields = ("tournament", "tournament__final_seats", *WHO, "net")
    for number, final_seats, *row in entered.values_list(*fields):
        if final_seats:
            with_finals.add(number)
        else:
            rows[number].append(row)
    placed = {number: _sharing_places(own) for number, own in rows.items()}
    return placed | (_over_two_rounds(with_finals, among) if with_finals else {})


def dealt(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """One that was stopped before its first hand decides nothing."""
    hands = Hand.objects.annotate(of=Cast(KT("terms__tournament"), IntegerField()))
    own = hands.filter(table__night=OuterRef("night"), of=OuterRef("pk"))
    return tournaments.filter(Q(Exists(own)) | Q(final_table__isnull=False))


def qualifying_order(tournament: Tournament, among: Q) -> list[int]:
    """The tags of a tournament with a final, as if the final had not been played."""
    placed = _over_two_rounds({tournament.pk}, among & Q(tournament=tournament))
    return [row.tag for row in placed.get(tournament.pk, [])]


def _over_two_rounds(numbers: set[int], among: Q) -> dict[int, list[Standing]]:
    theirs = {"night": OuterRef("tournament__night"), "guest": OuterRef("guest")}
    either = Q(tournament__in=numbers) | Q(tournament__qualifying__in=numbers)
    entered = Contestant.objects.filter(among, either).annotate(
        came=Subquery(Purse.objects.filter(**theirs).values("pk")),
        removed=Exists(Attendee.objects.filter(removed=True, **theirs)),
    )
    fields = (
        *("net", "course", "passed_over", "came", "removed", "tournament", "tournament__stack"),
        *("tournament__qualifying", "tournament__final_seats", "tournament__final_table"),
    )
    first: dict[int, dict[int, Any]] = defaultdict(dict)
    final: dict[int, dict[int, Any]] = defaultdict(dict)
    for row in entered.values_list(*WHO, *fields, named=True):
        if row.tournament__qualifying:
            final[row.tournament__qualifying][row.guest] = row
        else:
            first[row.tournament][row.guest] = row
    return {number: _placed_apart(own, final[number]) for number, own in first.items()}


def _placed_apart(first: dict[int, Any], final: dict[int, Any]) -> list[Standing]:
    """Each maps a guest to their row in that round."""

    def courses(rows: dict[int, Any]) -> dict[int, placing.Course]:
        return {
            tag: placing.Course(row.net, [*map(int, row.course.split())])
            for tag, row in rows.items()
        }

    arrivals = sorted(first, key=lambda tag: (first[tag].came is None, first[tag].came, tag))
    order = placing.order(arrivals, courses(first), courses(final))
    any_row = first[order[0]]
    willing = [tag for tag in order if not (first[tag].passed_over or first[tag].removed)]
    begun = any_row.tournament__final_table
    finalists = final if begun else willing[: any_row.tournament__final_seats]
    return [
        Standing(
            *(place, tag, row.guest__name, row.net, row.guest__portrait, row.guest__style),
            chips=row.tournament__stack * CHIP + row.net,
            finalist=tag in finalists,
            passed_over=row.passed_over,
        )
        for place, tag in enumerate(order, start=1)
        for row in [final.get(tag) or first[tag]]
    ]


def _ranked(results: QuerySet[Any], result: Combinable) -> list[Standing]:
    summed = results.values_list(*WHO).annotate(result=Sum(result))
    return _sharing_places(summed.order_by(F("result").desc(), "guest"))


def _sharing_places(rows: Iterable[Sequence[Any]]) -> list[Standing]:
    standings: list[Standing] = []
    for place, (tag, name, portrait, style, net) in enumerate(rows, start=1):
        shared = standings[-1].place if standings and standings[-1].net == net else None
        standings.append(Standing(shared or place, tag, name, int(net), portrait, style))
    return standings
