"""Guests, and their stack at each table."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from table.admin import cells
from table.admin.guarded import DateFilter, Record, RecordInline
from table.models import Entry, Guest, Stack
from table.rules.amounts import in_chips


class StackColumns:
    held = cells.chips("chips", "chips")
    result = cells.chips("net", "net result")

    def open_bets(self, stack: Stack) -> str:
        bets = (f"{cells.bet(key)} {in_chips(stake)}" for key, stake in stack.bets.items())
        return ", ".join(bets) or "-"

    def ledger(self, stack: Stack) -> str:
        return cells.list_link(Entry, "Entries", stack__id__exact=stack.pk)


class StackInline(StackColumns, RecordInline):
    model = Stack
    fields = readonly_fields = ("table", "seat", "held", "open_bets", "result", "ledger")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Stack]:
        return super().get_queryset(request).select_related("table", "guest").order_by("table")


@admin.register(Stack)
class StackAdmin(StackColumns, Record):
    list_display = fields = ("guest", "table", "seat", "held", "open_bets", "result", "ledger")
    list_select_related = ("guest", "table")
    list_filter = ("table", ("seat", admin.EmptyFieldListFilter))
    lookups = ("table__id__exact", "seat__isempty")
    search_fields = ("guest__name", "table__slug", "table__name")
    search_help_text = "A guest's name, or a table."


class HouseFilter(admin.SimpleListFilter):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("people", "People"), ("house", "House guests")]

    def queryset(self, request: HttpRequest, guests: QuerySet[Guest]) -> QuerySet[Guest]:
        kinds = {"people": guests.filter(style=""), "house": guests.exclude(style="")}
        return kinds.get(self.value() or "", guests)


@admin.register(Guest)
class GuestAdmin(Record):
    list_display = ("guest", "kind", "holdings", "result", "arrived_at")
    list_filter = (HouseFilter, "stacks__table", ("arrived_at", DateFilter))
    lookups = (
        "kind",
        "stacks__table__id__exact",
        "stacks__table__isnull",
        "arrived_at__gte",
        "arrived_at__lt",
    )
    search_fields = ("name", "id__exact")
    search_help_text = "A name, or the number after it."
    fields = ("name", "kind", "arrived_at", "result")
    inlines = (StackInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guest]:
        return super().get_queryset(request).prefetch_related("stacks__table")

    @admin.display(ordering="name")
    def guest(self, guest: Guest) -> str:
        # Isolated, so that a right-to-left name does not swallow its number.
        return format_html("<bdi>{}</bdi> #{}", guest.name, guest.pk)

    @admin.display(ordering="style")
    def kind(self, guest: Guest) -> str:
        return "House guest" if guest.is_house else "Person"

    @admin.display(description="chips, with open bets")
    def holdings(self, guest: Guest) -> str:
        stacks = guest.stacks.all()
        return "; ".join(f"{in_chips(s.chips + s.staked)} at {s.table}" for s in stacks) or "-"

    @admin.display(description="net result")
    def result(self, guest: Guest) -> str:
        return in_chips(sum(stack.net for stack in guest.stacks.all()))
