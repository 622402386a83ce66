"""Lists that stay quick however long the record grows: the hands and the ledger."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Final, cast

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone

from table.admin.base.guarded import Record
from table.admin.reports import exports
from table.admin.reports.scope_form import TableField, validate_year
from table.books.spreadsheet import Row
from table.models import Guest, Stack, Table
from table.play.text import tidy

if TYPE_CHECKING:
    _Paginator = Paginator[Any]
else:
    _Paginator = Paginator

MOST_COUNTED: Final = 10_000


def _time_field(label: str) -> forms.DateTimeField:
    return _HouseTime(
        label=label,
        required=False,
        validators=[validate_year],
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        error_messages={"invalid": "Give a day and a time, such as 2030-12-31 21:30."},
    )


class _HouseTime(forms.DateTimeField):
    def to_python(self, value: Any) -> Any:
        # Django refuses an hour that a clock change repeats, and a hand may be dealt in one.
        with timezone.override("UTC"):
            when = super().to_python(value)
        return when and when.replace(tzinfo=timezone.get_current_timezone())


class Search(forms.Form):
    table = TableField()
    number = forms.IntegerField(label="Hand", required=False, min_value=1, max_value=2**31 - 1)
    guest = forms.CharField(
        required=False, max_length=120, widget=forms.TextInput({"placeholder": "Name, or #12"})
    )
    since = _time_field("From")
    until = _time_field("To")

    def clean(self) -> dict[str, Any]:
        since, until = map(self.cleaned_data.get, ("since", "until"))
        if since and until and until < since:
            raise forms.ValidationError("“To” is before “From”.")
        return self.cleaned_data

    def tables(self) -> QuerySet[Table]:
        table = self.cleaned_data["table"]
        return Table.objects.filter(pk=table.pk) if table else Table.objects.all()

    def guests(self) -> QuerySet[Guest]:
        typed = tidy(self.cleaned_data["guest"])
        if tag := re.fullmatch(r"(?:.* )?#([0-9]{1,18})", typed):
            return Guest.objects.filter(Q(pk=tag[1]) | Q(name=typed))
        # Not `icontains`: SQLite, and PostgreSQL without a locale, know no capitals but A to Z.
        cases = ("|".join(map(re.escape, {one, one.lower(), one.upper()})) for one in typed)
        return Guest.objects.filter(name__regex="".join(f"(?:{either})" for either in cases))

    def stacks(self) -> QuerySet[Stack]:
        stacks = Stack.objects.filter(table__in=self.tables())
        return stacks.filter(guest__in=self.guests()) if self.cleaned_data["guest"] else stacks

    def during(self, field: str) -> Q:
        """To the end of the last minute. Of an hour that repeats, both passes are taken."""
        since, until = self.cleaned_data["since"], self.cleaned_data["until"]
        found = Q((f"{field}__gte", since)) if since else Q()
        if until:
            end = until.replace(second=59, microsecond=999_999, fold=1)
            found &= Q((f"{field}__lte", end))
        return found


class _Finder(admin.ListFilter):
    """The search form's part in the list's query. The list's template draws it, above the rows."""

    title = "search"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        if linked := params.pop(model_admin.table_lookup, None):
            params["table"] = linked
        choice = model._meta.get_field(model_admin.choice)
        self._choice, self._find = f"{choice.name}__exact", model_admin.find
        names = [*model_admin.search_form.base_fields, self._choice]
        self.used_parameters = {name: params.pop(name)[-1] for name in names if name in params}
        self.form: Search = model_admin.search_form(self.used_parameters, label_suffix="")
        self.form.fields[self._choice] = forms.ChoiceField(
            label=choice.name.title(), required=False, choices=[("", "Any"), *choice.choices]
        )

    def has_output(self) -> bool:
        return True

    def choices(self, changelist: ChangeList) -> Any:
        return ()

    def expected_parameters(self) -> list[str | None]:
        return [*self.form.fields]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        if not self.form.is_valid():
            return queryset.none()
        if chosen := self.form.cleaned_data[self._choice]:
            queryset = queryset.filter(**{self._choice: chosen})
        return self._find(queryset, self.form)


class _Capped(_Paginator):
    @cached_property
    def count(self) -> int:
        """Counting every match would read the whole ledger."""
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[: MOST_COUNTED + 1].count())


class LongList(ChangeList):
    model_admin: "LongRecord"

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """Newest first, by the key unless `find` knows of an index that gives the same order."""
        return [*queryset.query.order_by] or ["-pk"]

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        # The page is picked by its keys alone, so that only its own rows are joined to anything.
        page = self.root_queryset.filter(pk__in=self.result_list.values("pk")).order_by("-pk")
        self.search = next(spec.form for spec in self.filter_specs if isinstance(spec, _Finder))
        self.result_list = self.model_admin.with_details(page, self.search)
        self.most, self.capped = MOST_COUNTED, self.result_count > MOST_COUNTED
        counted = Paginator(range(MOST_COUNTED), self.list_per_page)
        self.pages = counted.get_elided_page_range(min(self.page_num, counted.num_pages))
        self.kinds = [*exports.CONTENT_TYPES]
        self.linked = {k: v for k, v in self.params.items() if k in self.model_admin.lookups}


class LongRecord(Record):
    """Newest first, and found through one form."""

    table_lookup: ClassVar[str]
    """What other pages link to one table's rows by."""
    choice: ClassVar[str]
    """A field with choices, which the form offers too."""
    export_name: ClassVar[str]
    search_form: ClassVar[type[Search]] = Search

    list_filter = (_Finder,)
    change_list_template = "admin/records/long_list.html"
    paginator = _Capped
    list_select_related = ()
    list_max_show_all = 0
    sortable_by = ()

    def find(self, rows: QuerySet[Any], search: Search) -> QuerySet[Any]:
        raise NotImplementedError

    def with_details(self, page: QuerySet[Any], search: Search) -> QuerySet[Any]:
        raise NotImplementedError

    def export_rows(self, found: LongList) -> Iterator[Row]:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view(self.export_view), f"{self.export_name}_found"
        return [path("found.<slug:kind>", view, name=name), *super().get_urls()]

    def export_view(self, request: HttpRequest, kind: str) -> HttpResponseBase:
        """Every row that the list finds by the same query, which says why if it finds none."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        with suppress(IncorrectLookupParameters):
            found = cast(LongList, self.get_changelist_instance(request))
            if found.search.is_valid():
                rows, table = self.export_rows(found), found.search.cleaned_data["table"]
                return exports.attachment(self.export_name, kind, rows, table)
        listed = reverse(f"admin:table_{self.opts.model_name}_changelist")
        return redirect(f"{listed}?{request.GET.urlencode()}")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return LongList

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        searched = {*self.search_form.base_fields, self.table_lookup, f"{self.choice}__exact"}
        return lookup in searched or super().lookup_allowed(lookup, value, request)
