"""A night's results."""

from dataclasses import dataclass

from table.books import standings
from table.books.evenings import lines
from table.books.evenings.lines import Award
from table.books.moment import one_moment
from table.books.standings import Standing
from table.models import Hand, Night, Tournament


@dataclass(frozen=True, slots=True)
class Results:
    closed: bool
    hands: int
    standings: list[Standing]
    """By net result over the whole night."""
    tournaments: list[tuple[Tournament, list[Standing]]]
    """In the order of playing."""
    dealt: set[int]
    """The numbers of those that had a hand."""
    awards: list[Award]
    lines: dict[int, list[int]]


def of_night(night: Night) -> Results:
    with one_moment():
        ranked, turns = standings.of_night(night), lines.turns(night)
        events = list(night.contests)
        placed = standings.of_tournaments(night.contests)
        return Results(
            closed=night.is_over,
            hands=Hand.objects.filter(table__night=night).count(),
            standings=ranked,
            tournaments=[(event, placed.get(event.pk, [])) for event in events],
            dealt=set(standings.dealt(night.contests).values_list("pk", flat=True)),
            awards=lines.awards(turns, ranked),
            lines=lines.lines(turns),
        )
