"""The ledger, newest entry first, and the reports and exports that are drawn from it."""

from collections.abc import Iterator

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from table.admin.base import cells
from table.admin.records.long_lists import LongList, LongRecord, Search
from table.admin.reports import exports
from table.admin.reports import pages as reports
from table.books import booking, explanations
from table.books.exports import these_entries
from table.books.spreadsheet import Row
from table.models import Entry, Hand, Wager


@admin.register(Entry)
class EntryAdmin(LongRecord):
    list_display = fields = ("id", "time", "table", "guest", "kind", "moved", "route", "cause")
    table_lookup, choice = "stack__table__id__exact", "kind"
    export_name = "ledger"
    lookups = (
        "stack__id__exact",
        "stack__table__night__id__exact",
        "wager__hand__id__exact",
        "action__id__exact",
    )

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("reports/", guarded(reports.page), name="reports"),
            path("export/<slug:name>.csv", guarded(exports.download), name="export"),
            path("export/<slug:name>.<slug:kind>", guarded(exports.download), name="export"),
            *super().get_urls(),
        ]

    def find(self, rows: QuerySet[Entry], search: Search) -> QuerySet[Entry]:
        wanted = search.cleaned_data
        if wanted["number"]:
            hands = Hand.objects.filter(table__in=search.tables(), number=wanted["number"])
            wagers = Wager.objects.filter(hand__in=hands)
            if wanted["guest"]:
                wagers = wagers.filter(stack__guest__in=search.guests())
            rows = rows.filter(wager__in=wagers)
        elif wanted["table"] or wanted["guest"]:
            rows = rows.filter(booking.to(search.stacks()))
        return rows.filter(search.during("at"))

    def with_details(self, page: QuerySet[Entry], search: Search) -> QuerySet[Entry]:
        return page.select_related(*explanations.RELATED)

    def export_rows(self, found: LongList) -> Iterator[Row]:
        return these_entries(found.queryset)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Entry | None:
        found = super().get_object(request, object_id, from_field)
        return found and Entry.objects.select_related(*explanations.RELATED).get(pk=found.pk)

    def time(self, entry: Entry) -> str:
        return cells.time(entry.at)

    def table(self, entry: Entry) -> str:
        booked, paid = booking.table_of(entry), entry.stack.table
        return cells.table_name(booked) + ("" if booked == paid else f", in their stack at {paid}")

    def guest(self, entry: Entry) -> str:
        return cells.guest(entry.stack.guest)

    @admin.display(description="their stack")
    def moved(self, entry: Entry) -> str:
        return cells.signed(explanations.gain(entry))

    @admin.display(description="from → to")
    def route(self, entry: Entry) -> str:
        return f"{entry.source} → {entry.target}"

    @admin.display(description="for")
    def cause(self, entry: Entry) -> str:
        sentence = explanations.explain(entry)
        return cells.link(entry.wager.hand, sentence) if entry.wager else sentence
