"""What the house made at each table on each day, beside what the odds say that it should have."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import astuple, dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import Any, TypeVar

import msgspec
from django.db.models import Case, Count, Expression, F, Max, Q, Sum, Value, When
from django.utils import timezone

from table.books import booking
from table.books.scope import Scope, dawn
from table.models import Entry, Hand, Table, Terms, Tournament, VoidHand, Wager
from table.rules import odds
from table.rules.bets import BETS

_Key = TypeVar("_Key", bound=Hashable)


@dataclass(slots=True)
class Figures:
    """In hundredths of a chip. A result is the house's, so a guest's win is negative."""

    hands: int = 0
    staked: int = 0
    commission: int = 0
    result: int = 0
    """On wagers, with commission."""
    expected: Fraction = Fraction(0)
    reversals: int = 0
    forfeits: int = 0

    @property
    def in_all(self) -> int:
        return self.result + self.reversals + self.forfeits


@dataclass(frozen=True, slots=True)
class Line:
    day: date
    table: Table
    figures: Figures


def last_day_played(scope: Scope) -> date:
    hands = Hand.objects.filter(scope.at_tables("table"))
    return timezone.localdate(hands.aggregate(at=Max("settled_at"))["at"])


def last_day_booked(scope: Scope) -> date:
    """A reversal, a forfeit or a gift may come days after the last hand."""
    hands = Hand.objects.filter(scope.at_tables("table"))
    voids = VoidHand.objects.filter(scope.at_tables("table"))
    times = [
        hands.aggregate(at=Max("settled_at"))["at"],
        voids.aggregate(at=Max("action__at"))["at"],
        Scope(scope.table, scope.night).entries().aggregate(at=Max("at"))["at"],
    ]
    return timezone.localdate(max(filter(None, times), default=None))


def by_day_and_table(scope: Scope, *, house_guests: bool = False) -> list[Line]:
    """A line for each table and day on which anything happened. The scope must have both dates."""
    if scope.first is None or scope.last is None:
        raise ValueError("A report needs a first and a last day.")
    days = [scope.first + timedelta(days=n) for n in range((scope.last - scope.first).days + 1)]
    found: dict[tuple[int, int], Figures] = defaultdict(Figures)
    counted = booking.counted(house_guests=house_guests)

    def grouped(model: Any, table: str, at: str, wanted: Q, **more: object) -> Any:
        rows = model.objects.filter(scope.at_tables(table), scope.on_days(at), wanted)
        groups = {"day": _day_of(at, days), "place": F(table), **more}
        return rows.annotate(**groups).values_list(*groups)

    for day, table, hands in grouped(Hand, "table", "settled_at", Q()).annotate(Count("pk")):
        found[day, table].hands = hands

    # Reading the terms for every wager would take longer than all the rest.
    own = Case(When(bet__in=_paid_otherwise(scope), then="hand__terms"))
    wagers = grouped(Wager, "hand__table", "hand__settled_at", counted, own=own, key=F("bet"))
    sums = wagers.annotate(Sum("stake"), Sum("returned"), Sum("commission"))
    for day, table, terms, key, staked, returned, commission in sums:
        figures = found[day, table]
        bet = msgspec.convert(terms, Terms).bets[key] if terms else BETS[key]
        figures.staked += int(staked)
        figures.commission += int(commission)
        figures.result += int(staked - returned)
        figures.expected += int(staked) * odds.edge_of(bet)

    # These are found by their causes, which are indexed and few.
    undone = grouped(Entry, "action__table", "at", counted & booking.is_reversal())
    for day, table, amount in undone.annotate(sum=Sum(booking.TAKEN_BACK)):
        found[day, table].reversals = int(amount)
    sat_out = counted & Q(kind=Entry.Kind.FORFEIT, tournament__in=Tournament.objects.all())
    for day, table, amount in grouped(Entry, "stack__table", "at", sat_out).annotate(Sum("amount")):
        found[day, table].forfeits = int(amount)

    tables = scope.tables().select_related("night").in_bulk()
    return [Line(days[day], tables[table], found[day, table]) for day, table in sorted(found)]


def total(lines: Iterable[Line]) -> Figures:
    columns = zip(*(astuple(line.figures) for line in lines), strict=True)
    sums: list[Any] = [sum(column) for column in columns]
    return Figures(*sums)


def totals(lines: Iterable[Line], by: Callable[[Line], _Key]) -> dict[_Key, Figures]:
    groups: dict[_Key, list[Line]] = defaultdict(list)
    for line in lines:
        groups[by(line)].append(line)
    return {key: total(group) for key, group in groups.items()}


def _paid_otherwise(scope: Scope) -> set[str]:
    """The bets that some hand offered in another game than the standard, or at another price."""
    hands = Hand.objects.filter(scope.at_tables("table"), scope.on_days("settled_at"))
    return {
        key
        for terms in hands.order_by().values_list("terms", flat=True).distinct()
        for key, bet in msgspec.convert(terms, Terms).bets.items()
        if bet != BETS[key]
    }


def _day_of(field: str, days: Sequence[date], offset: int = 0) -> Expression:
    """The index of a time's day, by halving. On SQLite, `TruncDate` calls Python for each row."""
    half = len(days) // 2
    if not half:
        return Value(offset)
    earlier = When(Q((f"{field}__lt", dawn(days[half]))), then=_day_of(field, days[:half], offset))
    return Case(earlier, default=_day_of(field, days[half:], offset + half))
