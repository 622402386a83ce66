from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from table.books import audit
from table.models import Night, Table
from table.play import commands, pit
from table.play.changes import changing
from table.play.hand import steps
from table.play.house import guests
from table.play.pit import demo, floor, nights
from tests.books.evening import bet, deal, do, play_an_evening

pytestmark = pytest.mark.django_db


def hands_left(round_):
    order, position, left = round_.shoe.order, round_.position, 1
    while not order.is_last_hand(position):
        position, left = position + order.hand_at(position).size, left + 1
    return left


def staged():
    """The demo table, once it is seen to be all that the command promises."""
    table = Table.objects.get(slug="demo")
    round_ = table.round
    assert (round_.phase, round_.closes_at, round_.terms["pace"]) == ("betting", None, 1)
    assert not round_.shoe.rehearsal
    assert 4 <= hands_left(round_) <= 7
    assert round_.shoe.hands.count() > 60
    seated = table.stacks.filter(seat__isnull=False)
    assert [stack.guest.is_house for stack in seated] == [True] * 4
    assert round_.holder in [stack.seat for stack in seated]
    times = list(table.hands.order_by("number").values_list("settled_at", flat=True))
    assert times == sorted(times)
    assert times[-1] <= timezone.now()
    assert list(audit.faults()) == []
    return table


def test_the_demo_is_a_really_played_shoe_and_ends_with_its_address(capsys):
    call_command("demo")
    assert capsys.readouterr().out.endswith("/tables/demo/\n")
    table = staged()
    assert not table.hands.filter(wagers=None).exists()
    assert table.hands.earliest("number").settled_at < timezone.now() - timedelta(minutes=30)

    hand = table.round.hand
    call_command("demo")
    assert staged().round.hand == hand


def test_a_demo_that_was_played_on_and_closed_is_dealt_late_into_its_next_shoe():
    table = demo.stage(timezone.now(), Random(1))
    pit.change_table(table.pk, {"pace": 0})
    deal(table, 8)
    pit.change_table(table.pk, {"closed": True, "company_allowed": False})
    demo.stage(timezone.now(), Random(2))
    # The eight hands ran into the second shoe, which the closing ended.
    assert staged().round.shoe.number == 3


def test_a_hand_left_half_dealt_and_paused_is_settled_and_no_other_is_played_for_its_guest():
    table, ann = demo.stage(timezone.now(), Random(1)), guests.welcome("Ann")[0]
    do(table, ann, commands.Sit(1))
    bet(table, ann, banker=10)
    with changing(table.pk) as locked:
        steps.call_time(locked)
    floor.pause(pit.Order("boss"), table.pk)
    demo.stage(timezone.now(), Random(2))
    staged()
    assert [wager.stake for wager in ann.stacks.get().wagers.all()] == [1000]


def test_a_rehearsal_under_that_slug_is_dealt_through_and_open_bets_come_back():
    _, ann, _ = play_an_evening("demo")
    demo.stage(timezone.now(), Random(1))
    staged()
    assert ann.stacks.get().chips == 101375


def test_a_night_is_offered_first_and_only_one_waits_at_a_time(capsys, monkeypatch):
    monkeypatch.setattr(demo, "stage", lambda now: Table(slug="demo"))
    for _ in range(2):
        call_command("demo", "--night")
        _, tv, _, table = capsys.readouterr().out.splitlines()
        assert tv.endswith("/nights/casino-night/screen/")
        assert table.endswith("/tables/demo/")
    night = Night.objects.get(rehearsal=True)
    assert not night.tables.filter(listed=True).exists()
    nights.close(pit.Order("boss"), night)
    assert demo.rehearse() != night
