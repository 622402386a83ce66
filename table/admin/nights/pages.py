"""The list of nights, and the page that a night is run from."""

from typing import Any, Final

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from table.admin.base import cells
from table.admin.base.action_page import require
from table.admin.base.filters import WhoseFilter
from table.admin.base.guarded import Record
from table.admin.tables import live_parts
from table.admin.tables.invitations import way_in
from table.books import standings
from table.books.evenings import programme
from table.models import Night, Presence
from table.play.pit import plans

STANDINGS_SHOWN: Final = 100


@admin.register(Night)
class NightAdmin(Record):
    list_display = ("name", "opened_at", "state", "code", "host", "in_club")
    list_select_related = ("started_by", "club")
    list_filter = (WhoseFilter,)
    lookups = ("whose", "club__id__exact")
    empty_value_display = ""
    search_fields = ("name", "code", "slug", "club__name")
    change_list_template = "admin/nights/list.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Night]:
        nights: QuerySet[Night] = super().get_queryset(request)
        open_ = Count("tables", filter=Q(tables__closed=False))
        return nights.annotate(open=open_).order_by("-pk")

    @admin.display(description="tables open", ordering="open")
    def state(self, night: Any) -> str:
        return str(night.open or "Closed")

    @admin.display(description="started by")
    def host(self, night: Night) -> str:
        return cells.guest(night.started_by) if night.started_by else "The house"

    @admin.display(description="club")
    def in_club(self, night: Night) -> str:
        return cells.link(night.club) if night.club else ""

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        require(request, "table.view_night")
        if request.method == "POST":
            raise PermissionDenied
        night = self.get_object(request, object_id)
        if night is None:
            raise Http404
        glances = live_parts.glances(night.tables.all())
        rounds = [glance.table.round for glance in glances if not glance.is_closed]
        event = night.contests.last()
        stage = programme.of(event, timezone.now()) if event else None
        here = Presence.objects.filter(table__night=night).values_list("guest", flat=True)
        context = {
            "title": str(night),
            "night": night,
            "to": f"night-{night.pk}",
            "way_in": None if "X-Live" in request.headers else way_in(request, night),
            "glances": glances,
            "playing": any(round_.paused_at is None for round_ in rounds),
            "paused": any(round_.paused_at for round_ in rounds),
            "claims": live_parts.claims(request, table__night=night),
            "standings": standings.of_night(night)[:STANDINGS_SHOWN],
            "tournament": event,
            "contestants": stage.rows[:STANDINGS_SHOWN] if stage else [],
            "stage": stage if event and not event.ended else None,
            "here": set(here) if stage and stage.act == "interval" else (),
            "seated": sum(len(glance.seated) for glance in glances),
            "usual_length": plans.USUAL_LENGTH,
        }
        return live_parts.live_page(request, "admin/nights/night", context)
