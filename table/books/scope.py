"""Which tables and which days a report or an export is about."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from table.books import booking
from table.models import Entry, Night, Stack, Table


@dataclass(frozen=True, slots=True)
class Scope:
    table: Table | None = None
    night: Night | None = None
    first: date | None = None
    last: date | None = None

    def tables(self) -> QuerySet[Table]:
        tables = Table.objects.all()
        tables = tables.filter(pk=self.table.pk) if self.table else tables
        return tables.filter(night=self.night) if self.night else tables

    def entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(self.on_days("at"))
        if self.table or self.night:
            return entries.filter(booking.to(Stack.objects.filter(self.at_tables("table"))))
        return entries

    def at_tables(self, field: str) -> Q:
        return Q((f"{field}__in", self.tables())) if self.table or self.night else Q()

    def on_days(self, field: str) -> Q:
        since = Q((f"{field}__gte", dawn(self.first))) if self.first else Q()
        if self.last is None:
            return since
        return since & Q((f"{field}__lt", dawn(self.last + timedelta(days=1))))


def dawn(day: date) -> datetime:
    """When a day begins in the house's time zone. One with a clock change is not 24 hours long."""
    return datetime.combine(day, time.min, timezone.get_current_timezone()).astimezone(UTC)
