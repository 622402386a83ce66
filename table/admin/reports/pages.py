"""The page of reports."""

from datetime import timedelta
from typing import Any, Final

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from table.admin.base import cells
from table.admin.reports import exports
from table.admin.reports.bar_chart import Chart
from table.admin.reports.scope_form import ScopeForm
from table.books import reports
from table.books.moment import one_moment
from table.books.reports import Figures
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
        last = scope.last or reports.last_day_booked(scope)
        played = scope.last or min(reports.last_day_played(scope), last)
        first = scope.first or max(
            played - timedelta(days=USUAL_DAYS - 1), last - timedelta(days=MOST_DAYS - 1)
        )
        if (last - first).days >= MOST_DAYS and "download" not in self.data:
            raise forms.ValidationError(
                f"A report covers at most {MOST_DAYS} days. A download has no such limit."
            )
        return {**data, "first": first, "last": max(first, last)}


def page(request: HttpRequest) -> HttpResponse:
    if not (names := exports.allowed(request)):
        raise PermissionDenied
    form = ReportForm(request.GET, label_suffix="")
    context = {"title": "Reports", "form": form, "zone": timezone.get_current_timezone_name()}
    if form.is_valid():
        scope, house_guests = form.scope(), form.cleaned_data["house"]
        if "download" in request.GET:
            name, _, kind = request.GET["download"].partition(".")
            if name not in exports.READERS or kind not in exports.CONTENT_TYPES:
                raise Http404
            return redirect(exports.address(name, kind, scope, house_guests=house_guests))
        with one_moment():
            lines = reports.by_day_and_table(scope, house_guests=house_guests)
        context |= {"scope": scope, **_figures(lines)}
    context |= {"downloads": names, "kinds": [*exports.CONTENT_TYPES]}
    return render(request, "admin/reports/reports.html", context | admin.site.each_context(request))


def charts(lines: list[reports.Line]) -> list[Chart]:
    tables = reports.totals(sorted(lines, key=lambda line: line.table.pk), lambda line: line.table)
    by_month = len({line.day for line in lines}) > MOST_DAYS_CHARTED
    periods = reports.totals(
        lines, lambda line: format(line.day, "%b %Y" if by_month else "%Y-%m-%d")
    )
    drawn = [Chart.of("By table", [(cells.table_name(t), sums) for t, sums in tables.items()])]
    if len(periods) > 1:
        drawn.append(Chart.of("By month" if by_month else "By day", list(periods.items())))
    return drawn


def _figures(lines: list[reports.Line]) -> dict[str, Any]:
    total = reports.total(lines)
    return {
        "lines": [
            (line.day, cells.table_name(line.table), _columns(line.figures)) for line in lines
        ],
        "total": _columns(total),
        "in_all": cells.signed(total.in_all),
        "charts": charts(lines),
    }


def _columns(figures: Figures) -> dict[str, str]:
    return {
        "Hands": f"{figures.hands:,}",
        "Staked": in_chips(figures.staked),
        "Commission": in_chips(figures.commission),
        "The house’s result": cells.signed(figures.result),
        "Expected": cells.signed(round(figures.expected)),
        "Reversals": cells.signed(figures.reversals),
        "Forfeits": cells.signed(figures.forfeits),
        "In all": cells.signed(figures.in_all),
    }
