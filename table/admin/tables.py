"""Opening, editing, closing and reopening tables."""

from typing import TYPE_CHECKING, Any, Final

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html

from table.admin import cells
from table.admin.guarded import Guarded
from table.models import Entry, Hand, Phase, Stack, Table
from table.play import pit
from table.play.text import tidy
from table.rules.seats import SEATS

if TYPE_CHECKING:
    _ModelForm = forms.ModelForm[Table]
else:
    _ModelForm = forms.ModelForm

SETTINGS: Final = (
    ("Chips", {"fields": ("minimum", "maximum", "stack")}),
    ("Play", {"fields": ("betting_seconds", "pace", "squeeze", "company_allowed")}),
)
STATE: Final = ("title", "address", "phase", "hand", "guests", "records")


class TableForm(_ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page sends back what it first showed, so a stale tab undoes nobody's later change.
        for name, field in self.fields.items():
            field.show_hidden_initial = (
                not self.is_bound or self.add_initial_prefix(name) in self.data
            )

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])


@admin.register(Table)
class TableAdmin(Guarded):
    form = TableForm
    list_display = ("title", "phase", "hand", "guests", "limits", "address", "records")
    list_filter = ("closed", "rehearsal")
    lookups = ("closed__exact", "rehearsal__exact")
    search_fields = ("slug", "name")
    ordering = ("closed", "pk")
    actions = ("close", "reopen")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        seated = Count("stacks", filter=Q(stacks__seat__isnull=False))
        tables: QuerySet[Table] = super().get_queryset(request)
        return tables.select_related("round").annotate(seated=seated)

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        if obj is None:
            return ((None, {"fields": ("slug", "name")}), *SETTINGS)
        return ((None, {"fields": ("name", "closed")}), *SETTINGS, ("Now", {"fields": STATE}))

    def get_readonly_fields(
        self, request: HttpRequest, obj: Table | None = None
    ) -> tuple[str, ...]:
        return STATE if obj else ()

    def save_model(self, request: HttpRequest, obj: Table, form: TableForm, change: bool) -> None:
        if change:
            pit.change_table(obj.pk, {name: form.cleaned_data[name] for name in form.changed_data})
        else:
            pit.open_table(obj)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except ValidationError as refusal:
            # The form was sound in itself, but not on top of what someone else has since saved.
            said = " ".join(
                ["The table changed meanwhile, so nothing was saved.", *refusal.messages]
            )
            self.message_user(request, said, messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())

    @admin.action(description="Close the selected tables", permissions=["change"])
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._set_closed(request, tables, closed=True)

    @admin.action(description="Reopen the selected tables", permissions=["change"])
    def reopen(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self._set_closed(request, tables, closed=False)

    def _set_closed(self, request: HttpRequest, tables: QuerySet[Table], *, closed: bool) -> None:
        done = "Closed" if closed else "Reopened"
        changed = list(tables.exclude(closed=closed))
        for table in changed:
            pit.change_table(table.pk, {"closed": closed})
            self.log_change(request, table, f"{done}.")
        names = ", ".join(map(str, changed))
        self.message_user(request, f"{done}: {names}." if changed else "Nothing needed changing.")

    @admin.display(description="table", ordering="slug")
    def title(self, table: Table) -> str:
        return f"{table} (rehearsal)" if table.rehearsal else str(table)

    @admin.display(ordering="round__phase")
    def phase(self, table: Table) -> str:
        closing = table.closed and table.round.phase != Phase.CLOSED
        return table.round.get_phase_display() + (", then closing" if closing else "")

    @admin.display(ordering="round__hand")
    def hand(self, table: Table) -> int:
        return table.round.hand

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
