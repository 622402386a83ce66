"""The page of reports."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, Final

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from table.admin import cells, exports
from table.admin.chart import Chart
from table.admin.scope_form import ScopeForm
from table.books import reports
from table.books.moment import one_moment
from table.books.reports import Figures
from table.books.scope import Scope
from table.rules.amounts import in_chips

USUAL_DAYS: Final = 7
MOST_DAYS: Final = 366
MOST_DAYS_CHARTED: Final = 31


class ReportForm(ScopeForm):
    house = forms.BooleanField(label="Count house guests", required=False)

    def clean(self) -> dict[str, Any]:
        data, scope = super().clean(), self.scope()
        if self.errors:
            return data
        last = scope.last or reports.last_day_played(scope)
        first = scope.first or last - timedelta(days=USUAL_DAYS - 1)
        if (last - first).days >= MOST_DAYS:
            raise forms.ValidationError(
                f"A report covers at most {MOST_DAYS} days. An export has no such limit."
            )
        return {**data, "first": first, "last": max(first, last)}


def page(request: HttpRequest) -> HttpResponse:
    if not exports.allowed(request):
        raise PermissionDenied
    form = ReportForm(request.GET, label_suffix="")
    context = {"title": "Reports", "form": form, "zone": timezone.get_current_timezone_name()}
    if form.is_valid():
        scope = form.scope()
        with one_moment():
            lines = reports.by_day_and_table(scope, house_guests=form.cleaned_data["house"])
        context |= {"scope": scope, "downloads": _downloads(request, scope), **_figures(lines)}
    context |= admin.site.each_context(request)
    return render(request, "admin/books/reports.html", context)


def _figures(lines: list[reports.Line]) -> dict[str, Any]:
    tables = reports.totals(sorted(lines, key=lambda line: line.table.pk), lambda line: line.table)
    by_month = len({line.day for line in lines}) > MOST_DAYS_CHARTED
    periods = reports.totals(
        lines, lambda line: format(line.day, "%b %Y" if by_month else "%Y-%m-%d")
    )
    charts = [Chart.of("By table", [(cells.table_name(t), sums) for t, sums in tables.items()])]
    if len(periods) > 1:
        charts.append(Chart.of("By month" if by_month else "By day", list(periods.items())))
    return {
        "lines": [
            (line.day, cells.table_name(line.table), _columns(line.figures)) for line in lines
        ],
        "total": _columns(reports.total(lines)),
        "charts": charts,
    }


def _columns(figures: Figures) -> list[str]:
    results = figures.result, round(figures.expected), figures.reversals, figures.forfeits
    return [
        f"{figures.hands:,}",
        *map(in_chips, (figures.staked, figures.commission)),
        *map(cells.signed, (*results, figures.in_all)),
    ]


def _downloads(request: HttpRequest, scope: Scope) -> list[tuple[str, str]]:
    def address(name: str, of: Scope) -> str:
        query = {"night": of.night and of.night.pk, "table": of.table and of.table.pk}
        days = {"first": of.first, "last": of.last}
        given = {key: str(value) for key, value in {**query, **days}.items() if value}
        return f"{reverse('admin:export', args=[name])}?{urlencode(given)}"

    always = replace(scope, first=None, last=None)
    return [
        (name, address(name, always if name == "standings" else scope))
        for name in exports.allowed(request)
    ]
