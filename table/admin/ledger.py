"""The ledger, newest entry first."""

from django.contrib import admin

from table.admin import cells
from table.admin.guarded import DateFilter, Record
from table.models import Entry


@admin.register(Entry)
class EntryAdmin(Record):
    list_display = ("id", "at", "table", "guest", "kind", "moved", "route", "cause")
    list_select_related = ("stack__table", "stack__guest", "wager__hand")
    list_filter = ("stack__table", "kind", ("at", DateFilter))
    lookups = (
        "stack__table__id__exact",
        "kind__exact",
        "at__gte",
        "at__lt",
        "stack__id__exact",
        "wager__hand__id__exact",
    )
    search_fields = (
        "stack__guest__name",
        "stack__table__slug",
        "stack__table__name",
        "wager__hand__number__exact",
    )
    search_help_text = "A guest's name, a table, or a hand's number."
    fields = list_display

    moved = cells.chips("amount", "chips")

    def table(self, entry: Entry) -> str:
        return str(entry.stack.table)

    def guest(self, entry: Entry) -> str:
        return cells.link(entry.stack.guest)

    @admin.display(description="from → to")
    def route(self, entry: Entry) -> str:
        return f"{entry.source} → {entry.target}"

    @admin.display(description="for")
    def cause(self, entry: Entry) -> str:
        if entry.wager is None:
            return "-"
        return cells.link(entry.wager.hand, f"{cells.bet(entry.wager.bet)}, {entry.wager.hand}")
