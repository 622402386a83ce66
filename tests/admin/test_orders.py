"""What holds for every one of a host's actions."""

from uuid import uuid4

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from table.admin.urls import ACTIONS
from table.models import Action, Claim, Club, Hand
from table.play import pit
from table.play.house import guests
from table.play.pit import clubs, floor, nights, people, tournaments
from tests.admin.desk import at, filled, order, seat, staff, start_night, whole_database, words
from tests.books.evening import bet, deal
from tests.rig.pictures import Upload, picture

HOSTILE = '<i x="1">{0}%s\'שלום'
TYPED = {
    "announce": {"text": HOSTILE, "to": "house"},
    "give": {"chips": 5},
    "take": {"chips": 5},
    "rename": {"name": "Cy"},
    "start_night": {"heads": 3},
    "logo": {"logo": Upload(picture())},
}
FINALS = ("start_final", "skip_final", "replace_finalist", "restore_finalist")
CONFIRMED = {
    *("void", "reverse_hand", "take", "ban", "erase", "new_shoe", "close", "close_night"),
    *("start_tournament", "stop_tournament", "end_tournament", "skip_final", "close_club"),
}


def a_night_with_one_hand_played():
    settings = {"pace": 0, "betting_seconds": 3600}
    night = nights.start_night(pit.Order("host", ""), HOSTILE, 20, settings)
    table = night.tables.first()
    pit.change_table(table.pk, {"name": HOSTILE})
    guest, asker = seat(table, HOSTILE, 1), guests.welcome(HOSTILE)[0]
    Claim.objects.create(asker=asker, wanted=guest, table=table, at=timezone.now())
    clubs.found(pit.Order("host"), HOSTILE, guest)
    bet(table, guest, banker=10, player_pair=1)
    deal(table)
    return night, table, guest, asker


@pytest.fixture
def ready_for(host, scene):
    """Brings a night to where an action can be taken, and returns that action's address."""
    night, table, guest, asker = scene(a_night_with_one_hand_played)

    def earlier():
        return pit.Order("someone", "why")

    def tournament(stopped, final=None):
        tournaments.start_tournament(earlier(), night, 5, 100, final=final)
        if stopped:
            tournaments.stop_tournament(earlier(), night)

    before = {
        "resume": lambda: floor.pause(earlier(), table.pk),
        "resume_house": lambda: floor.pause(earlier(), table.pk),
        "resume_night": lambda: floor.pause(earlier(), table.pk),
        "unlock": lambda: pit.change_table(table.pk, {"locked": True}),
        "reopen": lambda: pit.change_table(table.pk, {"closed": True}),
        "unmute": lambda: people.mute(earlier(), guest, muted=True),
        "unban": lambda: people.ban(earlier(), guest),
        "void": lambda: bet(table, guest, player=5),
        "stop_tournament": lambda: tournament(stopped=False),
        "end_tournament": lambda: tournament(stopped=True),
        "step_podium": lambda: tournament(stopped=True),
        **dict.fromkeys(FINALS, lambda: tournament(True, tournaments.FinalTable(2, 3))),
        "reopen_club": lambda: Club.objects.update(closed=True),
    }
    paths = {
        "tables": [table.pk, 2],
        "guests": [guest.pk],
        "hands": [Hand.objects.get().pk],
        "claims": [asker.pk, guest.pk],
        "nights": [night.pk, guest.pk],
        "clubs": [Club.objects.get().pk],
    }

    def ready_for(name):
        before.get(name, list)()
        route = ACTIONS[name][0]
        path = [night.pk, table.pk] if name == "pin" else paths.get(route.split("/")[0], [])
        return at(name, *path[: route.count("<")])

    return ready_for


@pytest.mark.long
@pytest.mark.parametrize("name", ACTIONS)
def test_a_pit_boss_acts_once_and_nobody_else_at_all(ready_for, name):
    address = ready_for(name)
    boss, auditor, forged = staff("Pit boss"), staff("Auditor"), Client(enforce_csrf_checks=True)
    forged.cookies = type(boss.cookies)({"sessionid": boss.cookies["sessionid"].value})
    before = whole_database()

    page = boss.get(address)
    sent = filled(boss, address, reason=HOSTILE[:12], **TYPED.get(name, {}))
    assert "<i x=" not in page.text
    assert ('class="tap grave"' in page.text) == (name in CONFIRMED)
    assert auditor.get(address).status_code == auditor.post(address, sent).status_code == 403
    assert forged.post(address, sent).status_code == 403
    assert Client().post(address, sent).url.startswith(at("login"))
    assert "Load the page again" in boss.post(address, sent | {"key": ""}).text
    assert whole_database() == before

    done = boss.post(address, sent, follow=True)
    assert [message.level_tag for message in done.context["messages"]] == ["success"]
    assert "<i x=" not in done.text + auditor.get(at("table_action_changelist")).text
    assert Action.objects.filter(by="pit-boss").exists()

    after = whole_database()
    again = boss.post(address, sent, follow=True)
    assert "already done" in words(again)
    assert again.redirect_chain == done.redirect_chain
    gone_back = boss.get(address, {"key": sent["key"]})
    assert "This form has been sent" in words(gone_back)
    assert 'name="key"' not in gone_back.text
    assert whole_database() == after


@pytest.mark.parametrize("name", ["void", "reverse_hand", "give", "take", "ban", "erase"])
def test_moving_chips_or_removing_a_guest_needs_a_reason(host, ready_for, name):
    address, before = ready_for(name), whole_database()
    for nothing in ("", " \u200b "):
        sent = filled(host, address, reason=nothing, chips=5)
        assert "Give a reason" in words(host.post(address, sent))
    assert whole_database() == before


@pytest.mark.parametrize("name", [name for name in ACTIONS if "<int:pk>" in ACTIONS[name][0]])
def test_an_action_on_what_does_not_exist_is_not_found(host, name):
    assert host.get(at(name, *[10**30] * ACTIONS[name][0].count("<"))).status_code == 404


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/admin/?page=2", "/admin/?page=2"),
        ("https://elsewhere.test/admin/", "/admin/table/table/{}/change/"),
        ("//elsewhere.test", "/admin/table/table/{}/change/"),
        ("javascript:alert(1)", "/admin/table/table/{}/change/"),
    ],
)
def test_an_action_leads_back_only_to_a_page_of_admin(host, evening, wanted, reached):
    table = evening[0].pk
    done = host.post(at("pause", table), {"key": uuid4()}, query_params={"next": wanted})
    assert done.url == reached.format(table)


def test_a_busy_database_asks_for_another_try(host, evening, monkeypatch):
    def busy(*arguments):
        raise OperationalError("database is locked")

    monkeypatch.setattr(floor, "pause", busy)
    assert "Try again" in order(host, "pause", evening[0].pk)


def test_a_form_keeps_the_key_in_its_address_and_a_fresh_one_has_another(host, evening):
    address, key = at("give", evening[1].pk), str(uuid4())
    assert filled(host, f"{address}?key={key}")["key"] == key
    assert len({key, filled(host, address)["key"], filled(host, f"{address}?key=x")["key"]}) == 3


def test_an_order_that_reaches_only_some_tables_says_so(host, monkeypatch):
    night = start_night(host, heads=30)

    def busy_at_the_last(order, table_id, pause=floor.pause):
        if table_id == night.tables.last().pk:
            raise OperationalError("database is locked")
        pause(order, table_id)

    with monkeypatch.context() as patch:
        patch.setattr(floor, "pause", busy_at_the_last)
        assert "reached only 2 of 3 tables" in order(host, "pause_night", night.pk)
    assert "Every table of Casino night is paused" in order(host, "pause_night", night.pk)
    assert not night.tables.filter(round__paused_at=None).exists()
