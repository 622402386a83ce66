import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.models import Action, Club, Entry, Guest, Hand, Night, Stack, Table
from table.play import commands, pit
from tests.admin.desk import words
from tests.books.evening import UNDEALT, bet, deal, do, play_an_evening

SHOWN = [Table, Guest, Stack, Hand, Entry]


def list_of(model):
    return f"/admin/table/{model._meta.model_name}/"


def page_of(row):
    return f"{list_of(type(row))}{row.pk}/change/"


def everything_stored():
    return [list(model.objects.values()) for model in apps.get_app_config("table").get_models()]


def test_no_other_record_has_an_admin_page():
    models = apps.get_app_config("table").get_models()
    assert set(filter(admin.site.is_registered, models)) == {*SHOWN, Night, Club, Action}


def test_a_total_with_no_points_is_called_nothing(host):
    deal(pit.open_table(Table(slug="tens", pace=0), ["KS", "9S", "KS", "KS"]))
    assert "K♠ K♠ = Nothing" in words(host.get(list_of(Hand)))


def test_a_guest_is_shown_with_their_stacks_in_chips(host, evening):
    ann = evening[1]
    assert "Chips 1,013.75 Of which bet 5 Net result +13.75" in words(host.get(page_of(ann)))
    assert "Main 1 1,008.75 Tie 5 +13.75" in words(host.get(list_of(Stack)))
    assert "1,013.75 at Main +13.75" in words(host.get(list_of(Guest)))


@pytest.mark.parametrize(
    ("model", "query", "rows"),
    [
        (Table, "q=mai", 1),
        (Table, "closed__exact=1", 0),
        (Guest, "q=ann", 1),
        (Guest, "kind=house", 0),
        (Guest, "kind=people", 2),
        (Stack, "q=script", 1),
        (Hand, "winner__exact=tie", 1),
        (Entry, "kind__exact=loss", 2),
    ],
)
def test_lists_are_searched_and_filtered(host, evening, model, query, rows):
    assert host.get(f"{list_of(model)}?{query}").context["cl"].result_count == rows


@pytest.mark.long
def test_every_link_works_and_no_page_shows_a_secret_or_runs_a_name(host, evening):
    table, ann, _ = evening
    pit.change_table(table.pk, {"name": "<script>Main</script>"})
    signs = dict(zip("SHDC", "♠♥♦♣", strict=True))
    secrets = [ann.key, "QH QD", *(rank + signs[suit] for rank, suit in UNDEALT.split())]
    waiting, seen = set(map(list_of, SHOWN)), set()
    while waiting:
        seen.add(address := waiting.pop())
        with CaptureQueriesContext(connection) as queries:
            response = host.get(address)
        assert response.status_code == 200, address
        if response.streaming:
            continue
        assert not [text for text in [*secrets, "<script>Bo", "<script>M"] if text in response.text]
        assert "secret_order" not in str(queries.captured_queries)
        links = re.findall(r'href="(/admin/table/[^"]*)"', response.text)
        if address in map(list_of, SHOWN):  # Its filters and its sorting, one at a time.
            links += [address + query for query in re.findall(r'href="(\?[^"]*)"', response.text)]
        waiting |= {
            link.replace("&amp;", "&") for link in links if "_changelist" not in link
        } - seen
    assert {page_of(ann), page_of(Entry.objects.first()), page_of(Hand.objects.first())} < seen


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        (Guest, "key__startswith"),
        (Guest, "key"),
        (Guest, "stacks__table__shoes__secret_order__contains"),
        (Stack, "guest__key__gt"),
        (Hand, "shoe__secret_order__regex"),
        (Table, "round__shoe__secret_order__contains"),
        (Table, "round__drawn"),
        (Entry, "wager__hand__shoe__secret_order__contains"),
    ],
)
def test_a_query_string_cannot_ask_about_a_secret(host, model, lookup):
    assert host.get(list_of(model), {lookup: "a"}).status_code == 400


def test_a_guest_cannot_be_found_by_their_key(host, evening):
    key = evening[1].key
    assert host.get(list_of(Guest), {"q": key[:12]}).context["cl"].result_count == 0
    assert host.get(f"{list_of(Guest)}{key}/change/?_to_field=key").status_code == 400
    assert host.get(f"{list_of(Guest)}?_popup=1&_to_field=key").status_code == 400


@pytest.mark.parametrize("model", SHOWN)
def test_no_route_deletes_anything_or_changes_a_record(host, evening, model):
    before, row, address = everything_stored(), model.objects.first(), list_of(model)
    routes = [f"{address}{row.pk}/delete/"]
    if model is not Table:
        routes += [page_of(row), f"{address}add/"]
    for route in routes:
        assert host.post(route, {"post": "yes", "name": "x", "chips": 1}).status_code == 403
    host.post(address, {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
    assert everything_stored() == before


@pytest.mark.parametrize("model", SHOWN)
def test_a_page_costs_the_same_queries_however_much_was_played(host, evening, model):
    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            assert host.get(address).status_code == 200
        return len(captured)

    queries(page_of(model.objects.last()))  # Django looks up its content types only once.
    few = queries(list_of(model)), queries(page_of(model.objects.last()))
    table, ann, _ = play_an_evening("second")
    do(evening[0], ann, commands.Sit(7))
    do(table, ann, commands.Company(on=True))
    bet(table, ann, banker=5, tie=5)
    deal(table)
    row = ann if model is Guest else model.objects.last()
    assert (queries(list_of(model)), queries(page_of(row))) == few
