from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from table import addresses
from table.admin.home.pages import TABLES_A_PAGE
from table.admin.tables.invitations import qr_code
from table.models import Action, Claim, Guest, Hand, Lease, Presence, Round, Table, VoidHand
from table.play import pit
from table.play.house import guests
from tests.admin.desk import at, filled, order, queries, seat, staff, start_night, tap, words
from tests.books.evening import bet, deal

FLOOR = "/admin/"


def ask(table, wanted, name="Annie"):
    asker, secret = guests.welcome(name)
    Claim.objects.create(asker=asker, wanted=wanted, table=table, at=timezone.now())
    return asker, secret


def test_the_floor_shows_each_tables_phase_guests_layout_and_result(host, evening):
    page = host.get(FLOOR)
    assert "Betting, hand 4 Rehearsal Guests 2 On the layout 5 The house −43.75" in words(page)
    assert "1 table open, 2 guests seated." in words(page)
    for link in ("/tables/main/", "/tables/main/screen/", at("table_card", evening[0].pk)):
        assert f'href="{link}"' in page.text


def test_a_table_is_marked_while_paused_locked_or_waiting_to_close(host, evening):
    table = evening[0].pk
    tap(host, "pause", table)
    tap(host, "lock", table)
    order(host, "new_shoe", table)
    assert "that hand waits for you" in words(host.get(at("close", table)))
    order(host, "close", table)
    assert "hand 4 Paused Closing Locked New shoe next" in words(host.get(FLOOR))
    tap(host, "resume", table)
    deal(evening[0])
    assert "0 tables open" in words(host.get(FLOOR))
    tap(host, "reopen", table)
    tap(host, "unlock", table)
    assert "Betting, hand 5 Rehearsal" in words(host.get(FLOOR))


def test_a_stopped_table_comes_first_with_its_fault(host, evening):
    faulty, late, due = (pit.open_table(Table(slug=slug)) for slug in ("faulty", "late", "due"))
    Round.objects.filter(pk=faulty.pk).update(fault="KeyError in dealing.py, line 3")
    Round.objects.filter(pk=late.pk).update(wake_at=timezone.now() - timedelta(hours=1))
    Round.objects.filter(pk=due.pk).update(wake_at=timezone.now() + timedelta(hours=1))
    page = host.get(FLOOR)
    assert [one.table.slug for one in page.context["glances"]] == ["faulty", "late", "main", "due"]
    assert "Stopped by a fault: KeyError in dealing.py, line 3." in words(page)
    assert words(page).count("its next step was due") == 1


@pytest.mark.long
def test_the_floor_and_a_night_cost_the_same_queries_however_large_the_house(host):
    night = start_night(host, heads=1)
    pages = [FLOOR, night_page := at("table_night_change", night.pk), at("announce")]
    pages += [at(f"table_{name}_changelist") for name in ("night", "action", "guest", "table")]
    ask(night.tables.get(), seat(night.tables.get(), "Ann", 1))
    few = [queries(host, page) for page in pages]
    for _ in range(3):
        tap(host, "add_table", night.pk)
        ask(table := night.tables.last(), guest := seat(table, "Bo", 2))
        tap(host, "mute", guest.pk)
    model = Round.objects.values("terms", "phase", "shoe_id").first()
    crowd = Table.objects.bulk_create(Table(slug=f"t-{n}", code=f"C{n}") for n in range(996))
    Round.objects.bulk_create(Round(table=table, **model) for table in crowd)
    assert [queries(host, page) for page in pages] == few
    assert len(host.get(night_page).context["glances"]) == 4
    assert len(host.get(FLOOR).context["glances"]) == TABLES_A_PAGE
    assert "1,000 tables open" in words(host.get(FLOOR, {"page": "last but one"}))
    assert [one.table.slug for one in host.get(FLOOR, {"q": "c995\0"}).context["glances"]] == [
        "t-995"
    ]


def test_a_refresh_carries_only_the_live_parts_and_leaves_messages_unread(host):
    night = start_night(host)
    table = night.tables.first().pk
    host.post(at("pause", table), {"key": uuid4()})
    for page in (FLOOR, at("table_night_change", night.pk), at("table_table_change", table)):
        fresh = host.get(page, headers={"X-Live": "1"})
        assert "Paused" in fresh.text
        assert "<html" not in fresh.text
        assert "no-store" in fresh["Cache-Control"]
    assert "Table 1 is paused." in words(host.get(FLOOR))


def test_an_auditor_is_offered_no_action_and_other_staff_see_no_table(host, evening):
    night = start_night(host)
    ask(*evening[:2])
    auditor = staff("Auditor")
    for page in (
        FLOOR,
        at("table_night_change", night.pk),
        at("table_guest_change", evening[1].pk),
    ):
        links = auditor.get(page).text.replace("/card/", "\n").split("/admin/pit/")[1:]
        assert [link for link in links if not link.split("\n")[0][-1].isdigit()] == []
    User.objects.get(username="auditor").groups.clear()
    assert "Main" not in words(auditor.get(FLOOR))
    for page in (at("table_card", evening[0].pk), at("table_night_change", night.pk)):
        assert auditor.get(page).status_code == 403


def test_a_claim_says_who_asks_and_whether_the_guest_is_still_there(host, evening):
    table, ann, _ = evening
    asker, secret = ask(table, ann)
    asking = f"Annie #{asker.pk}, in a new browser at Main, asks to be {ann} in seat 1 again."
    assert f"{asking} #{ann.pk} is away." in words(host.get(FLOOR))
    lease = Lease.objects.create(id=uuid4(), expires_at=timezone.now())
    Presence.objects.create(id=uuid4(), lease=lease, table=table, guest=ann)
    assert f"{asking} #{ann.pk} is still connected" in words(host.get(FLOOR))
    assert "in a new browser at" not in tap(host, "approve_claim", asker.pk, ann.pk)
    assert guests.find(secret) == ann


def test_a_claim_that_changed_under_the_hosts_thumb_is_not_approved(host, evening):
    table, ann, bo = evening
    asker, secret = ask(table, ann)
    Claim.objects.update(wanted=bo)
    assert "answered or changed" in tap(host, "approve_claim", asker.pk, ann.pk)
    tap(host, "decline_claim", asker.pk, bo.pk)
    assert (guests.find(secret), Claim.objects.count()) == (asker, 0)


def test_a_word_goes_to_one_table_one_night_or_the_whole_house(host, evening):
    night = start_night(host)
    pit.change_table(pit.open_table(Table(slug="shut")).pk, {"closed": True})

    def heard():
        said = Round.objects.order_by("pk").values_list("announcement", flat=True)
        return [one and one["text"] for one in said]

    assert "Announced at 3 tables." in order(host, "announce", text="All", to="house")
    order(host, "announce", text="Night", to=f"night-{night.pk}")
    order(host, "announce", text="One", to=f"table-{night.tables.last().pk}")
    assert "1 to 140 characters" in order(host, "announce", text="x" * 141, to="house")
    assert "No table is open there" in order(host, "announce", text="Hm", to="table-0")
    assert heard() == ["All", "Night", "One", None]
    on_the_tv = host.get(f"/api/nights/{night.slug}/standings").json()["announcement"]
    assert on_the_tv["text"] == "Night"


def test_one_button_resumes_a_paused_house(host, evening):
    night = start_night(host)
    assert "Resume all" not in words(host.get(at("index")))
    tap(host, "pause_night", night.pk)
    assert "2 tables are paused. Run Casino night Resume all" in words(host.get(at("index")))
    assert "Every table plays on" in tap(host, "resume_house")
    assert not Round.objects.exclude(paused_at=None).exists()


def test_an_order_that_finds_nothing_to_do_does_not_claim_to_have_done_it(host, evening):
    table = evening[0]
    assert "gets a new shoe" in order(host, "new_shoe", table.pk)
    assert "is already getting a new shoe" in order(host, "new_shoe", table.pk)
    shut = pit.open_table(Table(slug="shut"))
    pit.change_table(shut.pk, {"closed": True})
    assert "Shut is closed." in tap(host, "resume", shut.pk)


def test_a_void_names_the_stakes_and_returns_them(host, evening):
    table, ann, _ = evening
    assert f"{ann} gets back 5." in words(host.get(at("void", table.pk, 4)))
    order(host, "void", table.pk, 4, reason="Misclick")
    assert ann.stacks.values_list("chips", "bets").get() == (101375, {})
    assert VoidHand.objects.get().action.reason == "Misclick"


def test_a_slow_confirmation_does_not_void_the_next_hand(host, evening):
    table, ann, _ = evening
    sent = filled(host, address := at("void", table.pk, 4), reason="Late")
    deal(table)
    bet(table, ann, player=5)
    assert "Hand 4 is no longer open" in words(host.post(address, sent))
    assert "Hand 4 is no longer open" in words(host.get(address))
    assert (ann.stacks.get().bets, Action.objects.count()) == ({"player": 500}, 0)


def test_a_reversal_says_what_each_guest_gets_and_happens_once(host, evening):
    _, ann, bo = evening
    address = at("reverse_hand", hand := Hand.objects.get(number=1).pk)
    assert f"{ann} gives back 23.75. {bo} gets back 20." in words(host.get(address))
    other_tab = filled(host, address, reason="Again")
    order(host, "reverse_hand", hand, reason="Ann complained")
    assert "already been reversed" in words(host.post(address, other_tab))
    assert "already been reversed" in words(host.get(address))
    assert [guest.stacks.get().net for guest in Guest.objects.order_by("pk")] == [-1000, 5000]
    assert Action.objects.get().reason == "Ann complained"
    order(host, "erase", ann.pk, reason="Asked")
    assert Action.objects.earliest("pk").reason == f"#{ann.pk} complained"


@pytest.mark.parametrize("kind", ["table", "night"])
def test_a_card_has_a_qr_code_only_when_phones_can_reach_it(host, settings, tmp_path, kind):
    settings.DATA_FOLDER = tmp_path
    night = start_night(host)
    place = night if kind == "night" else night.tables.first()
    page = host.get(at(f"{kind}_card", place.pk), headers={"Host": "localhost:8000"})
    assert "Phones cannot reach http://localhost:8000" in words(page)
    assert "--host 0.0.0.0" in page.text
    assert "<img" not in page.text
    addresses.remember("http://192.168.1.20:8000")
    page = host.get(at(f"{kind}_card", place.pk), headers={"Host": "localhost:8000"})
    assert f"open http://192.168.1.20:8000 and type {place.code}" in words(page)
    link = f"http://192.168.1.20:8000{place.get_absolute_url()}"
    assert page.context["way_in"]["qr"] == qr_code(link)
    assert "cannot reach" not in page.text
