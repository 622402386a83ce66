"""The pit log: what each host did, and why."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from table.admin.base import cells
from table.admin.base.action_page import named
from table.admin.base.filters import DateFilter
from table.admin.base.guarded import Record
from table.models import Action, Night


class NightFilter(admin.SimpleListFilter):
    title = parameter_name = "night"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The house's own, and any guest's that a link has asked for."""
        asked = cells.number_in(request.GET.get("night", ""))
        nights = Night.objects.filter(Q(started_by=None) | Q(pk=asked))
        return [(str(night.pk), night.name) for night in nights]

    def queryset(self, request: HttpRequest, actions: QuerySet[Action]) -> QuerySet[Action]:
        night = self.value()
        if night is None:
            return actions
        if night not in dict(self.lookup_choices):
            return actions.none()
        return actions.filter(Q(night=night) | Q(table__night=night))


@admin.register(Action)
class ActionAdmin(Record):
    list_display = fields = ("at", "by", "kind", "about", "detail", "reason")
    list_display_links = None
    empty_value_display = ""
    list_select_related = ("club", "night", "table", "guest", "reversed_hand")
    list_filter = (NightFilter, "kind", ("at", DateFilter))
    lookups = ("night", "kind__exact", "at__gte", "at__lt", "table__id__exact", "guest__id__exact")
    search_fields = ("by", "reason", "detail", "guest__name", "table__slug", "table__name")
    search_help_text = "An account, a guest, a table, or words from the reason."

    def about(self, action: Action) -> str:
        places = (action.club, action.night, action.table, action.reversed_hand)
        links = [cells.link(place) for place in places if place]
        if action.guest:
            links.append(cells.link(action.guest, named(action.guest)))
        return format_html_join(", ", "{}", zip(links))
