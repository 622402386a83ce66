import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command

from table.models import Action, Commit, Table
from table.play import pit
from table.play.changes import changing
from table.play.hand import steps
from table.rules.bets import SIDE_BETS
from tests.admin.desk import order, seat, staff, start_night, words

LIST = "/admin/table/table/"


def form_at(host, address):
    """What a browser would send from that page, untouched."""
    form = host.get(address).context["adminform"].form
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return shown | {f"initial-{name}": value for name, value in shown.items()}


def page_of(table):
    return f"{LIST}{table.pk}/change/"


def test_a_stack_set_at_a_nights_table_is_what_its_newcomers_get(host):
    first, second = start_night(host, stack=300).tables.all()
    early = seat(first, "Ann", 1)
    assert "first seat of the night is here" in words(host.get(page_of(first)))
    host.post(page_of(first), form_at(host, page_of(first)) | {"stack": 2000})
    guests = [early, seat(first, "Bo", 2), seat(second, "Cy", 1)]
    assert [guest.stacks.get().chips for guest in guests] == [30_000, 200_000, 30_000]
    call_command("audit")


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
    assert Action.objects.values_list("by", "kind").get() == ("host", "open_table")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"slug": "main"}, "already exists"),
        ({"minimum": 600}, "is below the minimum"),
        ({"stack": 1}, "cannot cover the minimum"),
        ({"pace": "nan"}, "Enter a number"),
        ({"game": "ez", "commission_boxes": True}, "Only the standard game has a commission"),
        ({"side_bets": ["tie"]}, "not one of the available choices"),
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
    assert "Nothing was saved. The maximum (50) is below the minimum (100)." in page
    assert Table.objects.get().minimum == 5


def test_every_setting_is_saved_and_logged_once_with_who_and_why(host, evening):
    table = evening[0]
    wanted = {
        "fresh_stacks": False,
        "listed": False,
        "locked": True,
        "game": "ez",
        "side_bets": ["dragon_7", "small"],
    }
    sent = form_at(host, page_of(table)) | wanted | {"reason": "Asked for"}
    host.post(page_of(table), sent)
    assert Table.objects.values(*wanted).get() == wanted
    pit.change_table(table.pk, {"locked": False})
    assert "already done" in host.post(page_of(table), sent, follow=True).text
    action = Action.objects.get()
    assert (action.by, action.reason, Table.objects.get().locked) == ("host", "Asked for", False)
    assert "game: standard → ez" in action.detail
    assert not LogEntry.objects.exists()


def test_a_stale_page_leaves_side_bets_that_were_added_since(host, evening):
    table = evening[0]
    stale = form_at(host, page_of(table))
    pit.change_table(table.pk, {"side_bets": ["big"]})
    host.post(page_of(table), stale | {"minimum": 10})
    assert Table.objects.values_list("minimum", "side_bets").get() == (10, ["big"])
    host.post(page_of(table), form_at(host, page_of(table)) | {"side_bets": []})
    assert Table.objects.get().side_bets == []


def test_each_side_bet_is_a_checkbox_with_what_it_pays(host):
    page = host.get(f"{LIST}add/")
    assert page.text.count('type="checkbox" name="side_bets"') == len(SIDE_BETS)
    assert "Dragon 7 Banker wins with a three-card 7: 40 to 1." in words(page)
    assert "five or six cards: 0.54 to 1." in words(page)
    assert "Naturals tie: a push." in words(page)


def test_a_table_closed_in_mid_hand_is_listed_as_closing(host):
    table = pit.open_table(Table(slug="slow", pace=100))
    with changing(table.pk) as locked:
        steps.call_time(locked)
    order(host, "close", table.pk)
    assert ", then closing" in host.get(LIST).text


def test_the_list_shows_how_each_table_stands(host, evening):
    page = host.get(LIST).text
    for cell in ("Main (rehearsal)", "Betting", "4", "2 of 10", "5 to 500", "/tables/main/"):
        assert f">{cell}<" in page
    assert "Django administration" not in page


def test_an_auditor_sees_the_settings_and_cannot_save_them(host, evening):
    table = evening[0]
    pit.change_table(table.pk, {"side_bets": ["lucky_6"]})
    sent, auditor = form_at(host, page_of(table)) | {"minimum": 10}, staff("Auditor")
    assert "Side bets: Lucky 6" in words(auditor.get(page_of(table)))
    assert auditor.post(page_of(table), sent).status_code == 403
    assert Table.objects.get().minimum == 5


def test_opening_a_table_twice_says_that_it_is_done_and_not_that_the_slug_is_taken(host):
    sent = form_at(host, address := f"{LIST}add/") | {"slug": "vip"}
    host.post(address, sent)
    assert "already done" in host.post(address, sent, follow=True).text
    assert Table.objects.count() == 1
