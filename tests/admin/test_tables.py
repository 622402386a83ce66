import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission, User

from table.models import Commit, Table
from table.play import pit, rounds
from table.play.changes import changing

LIST = "/admin/table/table/"


def form_at(host, address):
    """What a browser would send from that page, untouched."""
    form = host.get(address).context["adminform"].form
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return shown | {f"initial-{name}": value for name, value in shown.items()}


def page_of(table):
    return f"{LIST}{table.pk}/change/"


def act(host, action, table):
    return host.post(LIST, {"action": action, "_selected_action": table.pk}, follow=True)


def test_a_table_added_in_admin_has_a_shoe_and_open_bets(host):
    sent = form_at(host, f"{LIST}add/") | {
        "slug": "vip",
        "name": " High\u202e  limit",
        "minimum": 50,
    }
    assert host.post(f"{LIST}add/", sent).status_code == 302
    table = Table.objects.get(slug="vip")
    assert (table.name, table.round.phase) == ("High limit", "betting")
    assert table.round.terms["minimum"] == 5000
    assert len(table.round.shoe.order.cards) == 416


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"slug": "main"}, "already exists"),
        ({"minimum": 600}, "is below the minimum"),
        ({"stack": 1}, "cannot cover the minimum"),
        ({"pace": "nan"}, "Enter a number"),
        ({"maximum": ""}, "is required"),
    ],
)
def test_impossible_settings_are_refused_with_the_reason(host, evening, settings, reason):
    sent = form_at(host, f"{LIST}add/") | {"slug": "vip"} | settings
    assert reason in host.post(f"{LIST}add/", sent).text
    assert Table.objects.count() == 1


def test_an_edit_is_told_to_the_table_and_spares_the_hand_with_bets_on_it(host, evening):
    table = evening[0]
    sent = form_at(host, page_of(table)) | {"name": "Salon", "minimum": 50, "slug": "other"}
    assert host.post(page_of(table), sent).status_code == 302
    table = Table.objects.get()
    assert (table.slug, table.name, table.minimum) == ("main", "Salon", 50)
    assert table.round.terms["minimum"] == 500
    assert '"name":"Salon"' in Commit.objects.latest("revision").messages


def test_a_stale_page_saves_only_what_was_changed_on_it(host, evening):
    table = evening[0]
    stale = form_at(host, page_of(table))
    pit.change_table(table.pk, {"maximum": 900, "closed": True})
    host.post(page_of(table), stale | {"minimum": 10})
    table.refresh_from_db()
    assert (table.minimum, table.maximum, table.closed) == (10, 900, True)


def test_a_stale_edit_that_clashes_with_a_newer_one_is_refused(host, evening):
    table = evening[0]
    stale = form_at(host, page_of(table))
    pit.change_table(table.pk, {"maximum": 50})
    page = host.post(page_of(table), stale | {"minimum": 100}, follow=True).text
    assert "nothing was saved. The maximum (50) is below the minimum (100)." in page
    assert Table.objects.get().minimum == 5


def test_closing_returns_open_bets_and_reopening_opens_the_same_hand(host, evening):
    table, ann, _ = evening
    assert "Closed: Main." in act(host, "close", table).text
    assert Table.objects.get().round.phase == "closed"
    assert list(ann.stacks.values_list("chips", "seat")) == [(101375, None)]
    assert "Nothing needed changing." in act(host, "close", table).text
    act(host, "reopen", table)
    assert str(Table.objects.get().round) == "hand 4, betting"
    assert sorted(entry.change_message for entry in LogEntry.objects.all()) == [
        "Closed.",
        "Reopened.",
    ]


def test_a_table_closed_in_mid_hand_is_listed_as_closing(host):
    table = pit.open_table(Table(slug="slow", pace=100))
    with changing(table.pk) as locked:
        rounds.close_bets(locked)
    host.post(page_of(table), form_at(host, page_of(table)) | {"closed": True})
    assert "Dealing, then closing" in host.get(LIST).text


def test_the_list_shows_how_each_table_stands(host, evening):
    page = host.get(LIST).text
    for cell in ("Main (rehearsal)", "Betting", "4", "2 of 10", "5 to 500", "/tables/main/"):
        assert f">{cell}<" in page
    assert "Django administration" not in page


def test_staff_who_may_only_look_can_neither_edit_nor_close(host, evening):
    table = evening[0]
    sent = form_at(host, page_of(table)) | {"closed": True}
    User.objects.update(is_superuser=False)
    User.objects.get().user_permissions.add(Permission.objects.get(codename="view_table"))
    assert host.get(page_of(table)).status_code == 200
    assert host.post(page_of(table), sent).status_code == 403
    act(host, "close", table)
    assert not Table.objects.get().closed
