"""The query string of a report or an export."""

from datetime import date, datetime
from typing import Any, Final

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q

from table.admin.base import cells
from table.books.scope import Scope
from table.models import Night, Table

# Far enough inside what a date can hold for any time zone's offset and a report's length.
YEARS: Final = range(1970, 3000)


def validate_year(when: date | datetime) -> None:
    if when.year not in YEARS:
        raise ValidationError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")


class TableField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self) -> None:
        super().__init__(
            Table.objects.select_related("night"),
            label="Table",
            required=False,
            empty_label="Every table",
            error_messages={"invalid_choice": "There is no such table."},
        )

    def label_from_instance(self, obj: Table) -> str:
        return cells.table_name(obj)


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        validators=[validate_year],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": "Give a day as year-month-day, such as 2030-12-31."},
    )


class ScopeForm(forms.Form):
    night = forms.ModelChoiceField(
        Night.objects.all(),
        required=False,
        empty_label="Any night, or none",
        error_messages={"invalid_choice": "There is no such night."},
    )
    table = TableField()
    first = _day_field("First day")
    last = _day_field("Last day")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Guests' nights run to thousands. One is in the menus only if a link has asked for it."""
        super().__init__(*args, **kwargs)
        for name, own in (("night", Q(started_by=None)), ("table", Q(night__started_by=None))):
            field: Any = self.fields[name]
            asked = cells.number_in(str(self.data.get(name, "")))
            field.queryset = field.queryset.filter(own | Q(pk=asked))

    def clean(self) -> dict[str, Any]:
        scope = self.scope()
        if scope.first and scope.last and scope.last < scope.first:
            raise ValidationError("The last day is before the first.")
        if scope.night and scope.table and scope.table.night_id != scope.night.pk:
            raise ValidationError(f"{cells.table_name(scope.table)} is not part of {scope.night}.")
        return self.cleaned_data

    def scope(self) -> Scope:
        return Scope(*map(self.cleaned_data.get, ("table", "night", "first", "last")))
