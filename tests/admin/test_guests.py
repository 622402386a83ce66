from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.core.management import call_command

from table.models import Action, ChatLine, Entry, Guest, Stack
from table.play import commands
from table.play.house import guests
from tests.admin.desk import at, filled, order, seat, start_night, tap, whole_database, words
from tests.books.evening import bet, deal, do


def page_of(host, guest):
    return words(host.get(at("table_guest_change", guest.pk)))


def test_chips_are_given_and_taken_to_the_hundredth(host, evening):
    ann = evening[1]
    assert f"Gave 0.29 chips to {ann}." in order(host, "give", ann.pk, chips="0.29", reason="Tip")
    assert f"Took 9 chips from {ann}." in order(host, "take", ann.pk, chips=9, reason="Fine")
    moves = Entry.objects.exclude(action=None).order_by("pk")
    assert list(moves.values_list("kind", "amount", "action__reason")) == [
        ("gift", 29, "Tip"),
        ("taken", 900, "Fine"),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"chips": 1009}, "has 1,008.75 chips not bet or owed"),
        ({"chips": -5}, "greater than or equal to 0.01"),
        ({"chips": "1.234"}, "no more than 2 decimal places"),
        ({"chips": "NaN"}, "Enter a number"),
        ({"chips": "1e99"}, "less than or equal to"),
        ({"chips": 1, "place": "table-0"}, "not one of the available choices"),
    ],
)
def test_a_taking_that_cannot_be_made_is_refused_with_the_cause(host, evening, typed, cause):
    assert cause in order(host, "take", evening[1].pk, reason="Fine", **typed)
    assert not Action.objects.exists()


def test_a_night_is_one_choice_however_its_guest_moves(host, evening):
    ann, night = evening[1], start_night(host)
    first, second = night.tables.all()
    do(first, ann, commands.Sit(1))
    sent = filled(host, address := at("give", ann.pk), chips=50, reason="Prize")
    do(first, ann, commands.Leave())
    do(second, ann, commands.Sit(1))
    assert "Which chips Casino night: 1,000 chips Main: 1,013.75 chips How many" in words(
        host.get(address)
    )
    host.post(address, sent)
    order(host, "stand_up", ann.pk)
    order(host, "give", ann.pk, chips=1, reason="Prize", place=f"night-{night.pk}")
    assert "Not seated. 1,051 in their purse for the night. Chips 1,051" in page_of(host, ann)
    assert "1,051 at Casino night" in words(host.get(at("table_guest_changelist")))
    call_command("audit")


def test_a_guest_who_never_sat_has_no_stack_to_give_to(host):
    assert "has no stack" in words(host.get(at("give", guests.welcome("Cy")[0].pk)))


def test_a_new_name_is_held_to_the_rules_of_any_name(host, evening):
    ann = evening[1]
    assert "at most 24 characters" in order(host, "rename", ann.pk, name="n" * 25)
    order(host, "rename", ann.pk, name=" Anne\u202e  B ")
    assert Guest.objects.get(pk=ann.pk).name == "Anne B"


def test_muted_banned_and_erased_guests_are_marked_and_can_be_listed(host, evening):
    _, ann, bo = evening
    tap(host, "mute", ann.pk)
    order(host, "ban", ann.pk, reason="Rude")
    order(host, "erase", bo.pk, reason="Asked")
    for name in ("guest", "stack"):
        page = words(host.get(at(f"table_{name}_changelist")))
        assert f"{ann} Muted Banned" in page
        assert f"Erased guest #{bo.pk} Erased" in page
    for query in ({"kind": "banned"}, {"q": f"#{ann.pk}"}):
        assert list(host.get(at("table_guest_changelist"), query).context["cl"].queryset) == [ann]
    assert not Stack.objects.exclude(seat=None).exists()
    tap(host, "unmute", ann.pk)
    tap(host, "unban", ann.pk)
    assert Guest.objects.values_list("muted", "banned").get(pk=ann.pk) == (False, False)
    assert "has been erased" in tap(host, "mute", bo.pk)


def test_a_house_guest_cannot_be_banned(host, evening):
    do(evening[0], evening[1], commands.Company(on=True))
    house = Guest.objects.exclude(style="").first()
    assert "Ban…" not in page_of(host, house)
    assert "That is a house guest" in order(host, "ban", house.pk, reason="Lucky")


@pytest.mark.parametrize("name", ["Zebedee", "王小龙"])
def test_an_erased_name_is_nowhere_in_the_database(host, name):
    table = start_night(host).tables.first()
    guest = seat(table, name, 1)
    ChatLine.objects.create(table=table, guest=guest, text=f"I am {name}", at=guest.arrived_at)
    bet(table, guest, banker=10)
    deal(table)
    bet(table, guest, banker=10)
    order(host, "void", table.pk, 2, reason=f"{name.upper()} slipped")
    order(host, "give", guest.pk, chips=5, reason=f"{name}'s birthday")
    host.post(at("mute", guest.pk), {"key": uuid4()})  # Its message is still unread.
    assert name in whole_database()
    assert name not in str([session.get_decoded() for session in Session.objects.all()])
    order(host, "erase", guest.pk, reason=f"{guest} asked")
    assert name.lower() not in whole_database().lower()
    assert not LogEntry.objects.exists()
    reasons = guest.actions.exclude(reason="").order_by("pk").values_list("reason", flat=True)
    assert list(reasons) == [f"#{guest.pk}'s birthday", f"#{guest.pk} asked"]
    call_command("audit")


def test_a_reason_is_kept_as_typed_until_its_guest_is_erased_under_any_later_name(host):
    table = start_night(host).tables.first()
    will, other = seat(table, "Will", 1), seat(table, "Will", 2)
    typed = ["we will refund", f"Will, not Will #{other.pk}, is Bill", "Willow paid", "Joe asked"]
    order(host, "give", will.pk, chips=5, reason=typed[0])
    order(host, "rename", will.pk, name="Bill", reason=typed[1])
    order(host, "rename", will.pk, name="Joe", reason=typed[2])
    order(host, "mute", will.pk, reason=typed[3])
    reasons = will.actions.order_by("pk").values_list("reason", flat=True)[:4]
    order(host, "erase", other.pk, reason="Asked")
    assert list(reasons.all()) == typed
    order(host, "erase", will.pk, reason="Asked")
    tag = f"#{will.pk}"
    assert list(reasons.all()) == [
        f"we {tag} refund",
        f"{tag}, not Will #{other.pk}, is {tag}",
        "Willow paid",
        f"{tag} asked",
    ]
    assert "Bill" not in whole_database()


def test_a_name_inside_another_word_is_left_in_a_reason(host, evening):
    order(host, "give", evening[1].pk, chips=5, reason="Announced for Joann")
    assert Action.objects.get().reason == "Announced for Joann"


def test_the_log_says_who_did_what_to_whom_and_is_filtered(host, evening):
    table, ann, _ = evening
    order(host, "give", ann.pk, chips=50, reason="Birthday")
    night = start_night(host, heads=1)
    tap(host, "pause_night", night.pk)
    log = at("table_action_changelist")
    assert f"host Give Main, {ann} 50 Birthday" in words(host.get(log))
    for query, rows in [
        ({"guest__id__exact": ann.pk}, 1),
        ({"table__id__exact": table.pk}, 1),
        ({"night": night.pk}, 3),
        ({"night": "x"}, 0),
        ({"q": "birthday"}, 1),
    ]:
        assert host.get(log, query).context["cl"].result_count == rows
    assert host.get(log, {"guest__key__startswith": "a"}).status_code == 400


def test_one_chip_is_not_plural(host, evening):
    ann = evening[1]
    assert f"Gave 1 chip to {ann}." in order(host, "give", ann.pk, chips=1, reason="Tip")
    assert f"Took 1 chip from {ann}." in order(host, "take", ann.pk, chips=1, reason="Fine")
    zed = seat(evening[0], "Zed", 9)
    assert "Took 999 chips" in order(host, "take", zed.pk, chips=999, reason="Fine")
    assert "Main: 1 chip " in words(host.get(at("give", zed.pk)))
