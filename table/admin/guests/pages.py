"""Guests, and their stack at each table."""

from typing import Any, Final

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join

from table.admin.base import cells
from table.admin.base.action_page import named
from table.admin.base.filters import DateFilter
from table.admin.base.guarded import Record
from table.admin.guests import holdings
from table.books import booking
from table.models import Entry, Guest, Stack
from table.rules.amounts import in_chips

KINDS: Final = {
    "people": ("People", Q(style="")),
    "house": ("House guests", ~Q(style="")),
    "muted": ("Muted", Q(muted=True)),
    "banned": ("Banned", Q(banned=True)),
    "erased": ("Erased", Q(erased=True)),
}


def marks(guest: Guest) -> str:
    found = {
        "House guest": guest.is_house,
        "Muted": guest.muted,
        "Banned": guest.banned,
        "Erased": guest.erased,
    }
    return format_html_join(" ", '<span class="mark">{}</span>', zip(filter(found.get, found)))


@admin.register(Stack)
class StackAdmin(Record):
    list_display = fields = ("whose", "table", "seat", "held", "open_bets", "result", "ledger")
    list_display_links = None
    list_select_related = ("guest", "table")
    list_filter = (("seat", admin.EmptyFieldListFilter),)
    lookups = ("table__id__exact", "seat__isempty")
    search_fields = ("guest__name", "table__slug", "table__name")
    search_help_text = "A guest's name, or a table."

    held = cells.chips("chips", "chips")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Stack]:
        stacks: QuerySet[Stack] = super().get_queryset(request)
        return stacks.annotate(net_here=booking.net())

    @admin.display(description="guest", ordering="guest__name")
    def whose(self, stack: Stack) -> str:
        return format_html("{} {}", cells.link(stack.guest, named(stack.guest)), marks(stack.guest))

    @admin.display(description="net result", ordering="net_here")
    def result(self, stack: Any) -> str:
        return cells.signed(stack.net_here)

    def open_bets(self, stack: Stack) -> str:
        bets = (f"{cells.bet(key)} {in_chips(stake)}" for key, stake in stack.bets.items())
        return ", ".join(bets) or "-"

    def ledger(self, stack: Stack) -> str:
        return cells.list_link(Entry, "Entries", stack__id__exact=stack.pk)


class KindFilter(admin.SimpleListFilter):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _) in KINDS.items()]

    def queryset(self, request: HttpRequest, guests: QuerySet[Guest]) -> QuerySet[Guest]:
        kind = KINDS.get(self.value() or "")
        return guests.filter(kind[1]) if kind else guests


@admin.register(Guest)
class GuestAdmin(Record):
    list_display = ("guest", "held", "result", "arrived_at")
    list_filter = (KindFilter, ("arrived_at", DateFilter))
    lookups = ("kind", "arrived_at__gte", "arrived_at__lt")
    search_fields = ("name", "id__exact")
    search_help_text = "A name, or the number after it."
    fields = ("arrived_at",)
    change_form_template = "admin/guests/guest.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guest]:
        return super().get_queryset(request).prefetch_related(*holdings.PREFETCH)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Guest], search_term: str
    ) -> tuple[QuerySet[Guest], bool]:
        return super().get_search_results(request, queryset, search_term.replace("#", " "))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        guest = context["original"]
        held = holdings.of(guest)
        context |= {
            "title": named(guest),
            "subtitle": None,
            "marks": marks(guest),
            "holdings": held,
            "seated": any(holding.stack.seat for holding in held),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(ordering="name")
    def guest(self, guest: Guest) -> str:
        return format_html("{} {}", named(guest), marks(guest))

    @admin.display(description="chips, with open bets")
    def held(self, guest: Guest) -> str:
        return "; ".join(f"{in_chips(h.chips)} at {h.place}" for h in holdings.of(guest)) or "-"

    @admin.display(description="net result")
    def result(self, guest: Guest) -> str:
        return cells.signed(sum(stack.net for stack in guest.stacks.all()))
