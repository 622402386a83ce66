"""The list of tables, and each one's page with its settings."""

from typing import Any, Final

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from table.admin.base import cells
from table.admin.base.action_page import key_in
from table.admin.base.filters import WhoseFilter
from table.admin.base.guarded import Guarded
from table.admin.tables import live_parts
from table.admin.tables.settings_form import CHIPS, GAME, PLAY, TableForm
from table.models import Entry, Hand, Phase, Stack, Table
from table.play import pit
from table.play.pit.orders import has_acted
from table.rules.bets import SIDE_BETS
from table.rules.seats import SEATS

SECTIONS: Final[dict[str | None, tuple[str, ...]]] = {
    "Chips": CHIPS,
    "The game": GAME,
    "Play": PLAY,
    "The door": ("listed", "locked"),
}


@admin.register(Table)
class TableAdmin(Guarded):
    form = TableForm
    change_form_template = "admin/tables/table.html"
    list_display = ("title", "phase", "hand", "guests", "limits", "address", "records")
    list_filter = ("closed", "rehearsal", WhoseFilter)
    lookups = ("closed__exact", "rehearsal__exact", "whose")
    search_fields = ("slug", "name", "code", "night__name")
    ordering = ("closed", "guest_opened", "pk")
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        seated = Count("stacks", filter=Q(stacks__seat__isnull=False))
        tables: QuerySet[Table] = super().get_queryset(request)
        return tables.select_related("round", "night").annotate(seated=seated)

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        sections: dict[str | None, tuple[str, ...]] = {
            None: ("name",) if obj else ("slug", "name"),
            **SECTIONS,
        }
        if obj is None or self.has_change_permission(request, obj):
            sections["For the pit log"] = ("reason", "key")
        else:
            sections["The game"] = ("game", "commission_boxes", "offered")
        return [(heading, {"fields": fields}) for heading, fields in sections.items()]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        return ("offered",)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            if has_acted(key_in(request.POST)):
                raise pit.AlreadyDone
            return super().changeform_view(request, *args, **kwargs)
        except pit.AlreadyDone as repeat:
            messages.warning(request, repeat.message)
            return redirect("admin:table_table_changelist")
        except ValidationError as refusal:
            # The form was sound in itself, but not on top of what has happened since.
            messages.error(request, " ".join(["Nothing was saved.", *refusal.messages]))
        return redirect(request.get_full_path())

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"title": "Open a table", "subtitle": None, "show_save_and_add_another": False}
        if table := context["original"]:
            context |= {
                "title": str(table),
                "glances": live_parts.glances(Table.objects.filter(pk=table.pk)),
                "claims": live_parts.claims(request, table=table),
            }
            if "X-Live" in request.headers:
                return live_parts.live_page(request, "admin/tables/table", context)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Table, form: TableForm, change: bool) -> None:
        data = form.cleaned_data
        order = pit.Order(request.user.get_username(), data["reason"], data["key"])
        if change:
            pit.change_table(obj.pk, form.changes(), order=order)
        else:
            pit.open_table(obj, order=order)

    @admin.display(description="side bets")
    def offered(self, table: Table) -> str:
        return ", ".join(SIDE_BETS[key].label for key in table.side_bets) or "None"

    @admin.display(description="table", ordering="slug")
    def title(self, table: Table) -> str:
        return cells.table_name(table)

    @admin.display(ordering="round__phase")
    def phase(self, table: Table) -> str:
        marks = {
            "paused": table.round.paused_at,
            "locked": table.locked,
            "then closing": table.closed and table.round.phase != Phase.CLOSED,
        }
        return ", ".join([table.round.get_phase_display(), *filter(marks.get, marks)])

    @admin.display(ordering="round__hand")
    def hand(self, table: Table) -> int:
        return table.round.shown_hand

    @admin.display(ordering="seated")
    def guests(self, table: Any) -> str:
        return f"{table.seated} of {len(SEATS)}"

    @admin.display(ordering="minimum")
    def limits(self, table: Table) -> str:
        return f"{table.minimum:,} to {table.maximum:,}"

    def address(self, table: Table) -> str:
        return format_html('<a href="{0}">{0}</a>', table.get_absolute_url())

    def records(self, table: Table) -> str:
        return format_html(
            "{} · {} · {}",
            cells.list_link(Stack, "Stacks", table__id__exact=table.pk),
            cells.list_link(Hand, "Hands", table__id__exact=table.pk),
            cells.list_link(Entry, "Ledger", stack__table__id__exact=table.pk),
        )
