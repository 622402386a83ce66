"""Every figure that admin gives for an evening's chips, held against the model's."""

import datetime
from collections import Counter
from contextlib import contextmanager
from itertools import combinations_with_replacement, product
from unittest.mock import patch

from django.db.models import F
from django.utils import timezone

from table.admin.reports import pages as page
from table.admin.tables import live_parts
from table.books import exports, reports, standings
from table.models import Entry, Table
from tests.simulation.model.promises import Promise
from tests.simulation.model.takings import IN_ALL, sums

same = Promise.FIGURES.same
REPORTED = ("hands", "staked", *IN_ALL)


def check(evening):
    takings, night = evening.model.takings, evening.night
    _check_the_floor(takings.of(evening.tables, house_guests=False))
    places = [({"table": pk}, [pk]) for pk in evening.tables]
    if len(evening.tables) > 1:
        all_ = evening.luck.choice([{"night": night.pk}, {}]) if night else {}
        places.append((all_, evening.tables))
    company = bool({taking.tag for taking in takings.all} - {None, *takings.people})
    with timezone.override(_zone(evening)), patch.object(timezone, "now", evening.clock):
        dated = {taking.at: str(timezone.localdate(taking.at)) for taking in takings.all}
        days = sorted(set(dated.values()))
        for (place, tables), house in product(places, {False, company}):
            counted = [one._replace(at=dated[one.at]) for one in takings.of(tables, house)]
            query = {**place, "house": house}
            files = _check_a_report({**query, "first": None, "last": None}, counted)
            with _rows_taken_from(*files):
                for first, last in combinations_with_replacement(days, 2):
                    within = [one for one in counted if first <= one.at <= last]
                    _check_a_report({**query, "first": first, "last": last}, within)
    evening.happened["reports over midnight"] += len(days) > 1
    evening.happened["reports with house guests' bets"] += company
    moved = Entry.objects.filter(kind="reversal").exclude(stack=F("wager__stack"))
    evening.happened["reversals paid at another table"] += moved.count()


def _zone(evening):
    """One in which midnight falls during the evening: if it can, just as a hand is reversed."""
    takings = evening.model.takings.all
    times = [taking.at for taking in takings if taking.column == "reversals"]
    if not (times := times[-1:] or [taking.at for taking in takings]):
        return datetime.UTC
    at = evening.luck.choice(times)
    return datetime.timezone(at.replace(hour=0, minute=0, second=0) - at)


def _check_the_floor(takings):
    glances = live_parts.glances(Table.objects.all())
    found = _added((glance.table.pk, glance.result) for glance in glances)
    same(found, sums(takings, lambda one: one.table), "On the floor, the house's result")
    for table in Table.objects.all():
        lost = sums([one for one in takings if one.table == table.pk], lambda one: one.tag)
        ranked = {place.tag: -place.net for place in standings.of_table(table)}
        same(ranked, {tag: lost.get(tag, 0) for tag in ranked}, f"At {table}, what guests lost")


def _check_a_report(query, takings):
    """Each taking is `at` its day. Returns the files of hands and of the ledger."""
    form = page.ReportForm(query)
    same(form.errors, {}, f"What is wrong with {query}")
    scope, house = form.scope(), query["house"]
    of = f"of {query} in {timezone.get_current_timezone()}"
    names = {table.pk: str(table) for table in scope.tables()}

    def expected(columns):
        return sums(takings, lambda one: (one.at, names[one.table]), columns)

    lines = reports.by_day_and_table(scope, house_guests=house)
    for column in REPORTED:
        found = _added(((str(n.day), str(n.table)), getattr(n.figures, column)) for n in lines)
        same(found, expected([column]), f"In the report {of}, {column}")

    by_table, *by_day = page.charts(lines)
    bars = {name.split(": ")[-1].removesuffix(" (rehearsal)"): n for name, n in _bars(by_table)}
    same(bars, sums(takings, lambda one: names[one.table]), f"In the chart {of}, the bar")
    for chart in by_day:
        days = sums(takings, lambda one: one.at)
        same(dict(_bars(chart)), days, f"In the chart {of}, the bar")

    files = [list(export(scope, house_guests=house)) for export in (exports.hands, exports.ledger)]
    hands, ledger = map(_read, files)
    hands = [row for row in hands if row["Status"] != "void"]
    for name, rows, heading, columns in [
        ("Hands", hands, "Staked", ["staked"]),
        ("Hands", hands, "House result", ["result"]),
        ("Ledger", ledger, "House result", IN_ALL),
    ]:
        found = _added(((row["Time"][:10], row["Table"]), row[heading] * 100) for row in rows)
        same(found, expected(columns), f"In the {name} file {of}, {heading}")
    return files


@contextmanager
def _rows_taken_from(hands, ledger):
    """Each span of days picks its own rows, but none is worded again, which is most of the work."""
    table, number = map(hands[0].index, ("Table", "Hand"))
    names = {row.pk: str(row) for row in Table.objects.all()}
    by_hand = {(row[table], row[number]): row for row in hands}
    by_entry = {row[0]: row for row in ledger}

    def these_hands(settled, void, *, house_guests):
        picked = (key for kind in (settled, void) for key in kind.values_list("table", "number"))
        return [hands[0], *(by_hand[names[pk], hand] for pk, hand in picked)]

    def these_entries(entries):
        return [ledger[0], *map(by_entry.__getitem__, entries.values_list("pk", flat=True))]

    with patch.multiple(exports, these_hands=these_hands, these_entries=these_entries):
        yield


def _bars(chart):
    """Each name whose bar is not nothing, with the amount that is written beside it."""
    for group in chart.groups:
        bar = group.bars[0]
        if amount := round(float(bar.figure.replace("−", "-").replace(",", "")) * 100):
            same(bar.x < chart.axis, amount < 0, f"That {bar.figure} is on the losing side")
            yield group.name, amount


def _read(file):
    headings, *rows = file
    return [dict(zip(headings, row, strict=True)) for row in rows]


def _added(amounts):
    found = Counter()
    for key, amount in amounts:
        found[key] += amount
    return {key: amount for key, amount in found.items() if amount}
