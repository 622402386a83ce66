from datetime import timedelta

import pytest

from table.models import Action, Step
from table.play import pit
from table.play.pit import floor
from tests.rig.felt import BANKER_WINS, SIX_CARDS, START, Felt

BREAK = 1000
TIMES = {"version", "closes_at", "draw_by", "cut_by", "until", "commitment"}


def first_hand(cards, *, pausing):
    """What is heard, how long play lasts, and each phase and step that it passes through."""
    felt = Felt(cards)
    mei, _ = felt.seat(1, 2)
    mei.do("company", on=True)
    mei.bet(player=10)
    start, passed, breaks = len(felt.heard), set(), 0
    while felt.hand == 1:
        passed.add((felt.phase, felt.round.step))
        if pausing:
            before = felt.snapshot
            felt.host(floor.pause, felt.pk)
            shown = felt.snapshot
            deadlines = [shown[name] for name in ("closes_at", "draw_by", "cut_by")]
            deadlines += [shown["squeeze"] and shown["squeeze"]["until"], felt.report.wake_at]
            assert (shown["paused"], deadlines) == (True, [None] * 5)
            felt.wait(BREAK)
            assert felt.snapshot["version"] == shown["version"]
            felt.host(floor.resume, felt.pk)
            for name in ("closes_at", "draw_by", "cut_by"):
                assert felt.snapshot[name] == (before[name] and before[name] + BREAK * 1000)
            breaks += 1
        felt.step()
    heard = [
        {field: value for field, value in event.items() if field not in TIMES}
        for event in felt.heard[start:]
        if event["type"] not in ("clocks", "squeeze")
    ]
    for event in heard:
        # Each run has guests of its own.
        if "payouts" in event:
            event["payouts"] = [{**payout, "tag": None} for payout in event["payouts"]]
    return heard, felt.now - START - timedelta(seconds=BREAK * breaks), passed


@pytest.mark.long
def test_a_pause_at_every_step_changes_nothing_but_the_time():
    passed = set()
    for cards in (SIX_CARDS, None):
        paused = first_hand(cards, pausing=True)
        assert paused == first_hand(cards, pausing=False)
        passed |= paused[2]
    assert {step for _, step in passed} == {"", *Step.values}
    assert {("betting", ""), ("dealing", "cut"), ("shuffling", "cut")} <= passed


def test_every_socket_is_sent_a_snapshot_and_doing_it_twice_is_doing_it_once():
    felt = Felt()
    mei = felt.guest(seat=1)
    for action, paused in ((floor.pause, True), (floor.resume, False)):
        felt.host(action, felt.pk)
        assert felt.report.snapshot_for == {mei.socket}
        assert felt.report.snapshot.paused is felt.all("clocks")[-1]["paused"] is paused
        felt.host(action, felt.pk)
        assert felt.report.commits == []
    assert [action.kind for action in Action.objects.order_by("pk")] == ["pause", "resume"]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("bet", {"bets": {}}),
        ("ready", {}),
        ("pass_shoe", {}),
        ("draw", {}),
        ("lift", {"side": "player", "index": 0}),
        ("turn", {"side": "player", "index": 0}),
        ("cut", {"shoe": 1, "position": 99}),
        ("company", {"on": True}),
    ],
)
def test_nothing_is_played_at_a_paused_table(command, fields):
    felt = Felt()
    mei = felt.guest(seat=1)
    felt.host(floor.pause, felt.pk)
    assert mei.refused(command, hand=1, **fields) == "bets_closed"
    assert "paused" in mei.ask(command, hand=1, **fields).sentence()


def test_guests_come_and_go_during_a_pause_and_bets_close_only_after_it():
    felt = Felt(BANKER_WINS * 2)
    mei, ana = felt.seat(1, 2)
    ana.bet(player=50)
    mei.ready()
    felt.host(floor.pause, felt.pk)
    ana.do("leave")
    mei.do("sit", seat=3)
    mei.do("chat", text="Back soon")
    felt.guest("Jun", 9).do("sit_out", out=True)
    assert (felt.phase, ana.chips, felt.holder) == ("betting", 1000, 3)
    felt.host(floor.resume, felt.pk)
    assert felt.phase == "dealing"


def test_a_squeezer_who_drops_during_a_pause_has_the_card_turned_only_after_it():
    felt = Felt(BANKER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.bet(player=50)
    mei.ready()
    felt.until("squeeze")
    felt.host(floor.pause, felt.pk)
    mei.do("leave")
    mei.drop()
    felt.wait(BREAK)
    assert (felt.all("card"), mei.seat) == ([], 1)
    felt.host(floor.resume, felt.pk)
    assert len(felt.all("card")) == 1
    felt.play()
    assert (mei.seat, mei.chips) == (None, 950)


def test_a_pause_is_no_part_of_the_five_minutes_that_a_seat_is_kept():
    felt = Felt()
    before, during = felt.seat(1, 2)
    before.drop()
    felt.wait(200)
    felt.host(floor.pause, felt.pk)
    felt.wait(BREAK)
    during.drop()
    felt.wait(BREAK)
    felt.host(floor.resume, felt.pk)
    for seconds, seats in ((99, [1, 2]), (1, [2]), (199, [2]), (1, [])):
        felt.wait(seconds)
        assert list(felt.seats) == seats


def test_settings_changed_during_a_pause_still_wait_for_a_hand_that_has_bets():
    felt = Felt(BANKER_WINS * 3)
    mei = felt.guest(seat=1)
    felt.host(floor.pause, felt.pk)
    felt.change(minimum=10)
    felt.host(floor.resume, felt.pk)
    mei.bet(banker=10)
    felt.host(floor.pause, felt.pk)
    felt.change(minimum=20, betting_seconds=1, closed=True)
    felt.wait(BREAK)
    felt.host(floor.resume, felt.pk)
    assert (felt.snapshot["table"]["minimum"], felt.snapshot["closes_at"]) == (1000, felt.ms(20))
    felt.until("table_closed")
    assert mei.chips == 1009.5


def test_a_closed_table_is_not_paused():
    felt = Felt()
    felt.host(floor.pause, felt.pk)
    felt.change(closed=True)
    assert felt.host_is_refused(floor.pause, felt.pk).endswith("is closed.")
    felt.change(closed=False)
    felt.until("betting")


def test_a_socket_that_outlasts_a_closing_learns_that_the_pause_is_over():
    felt = Felt()
    felt.guest("Mei")
    felt.host(floor.pause, felt.pk)
    for closed in (True, False):
        pit.change_table(felt.pk, {"closed": closed}, felt.clock, felt.chance)
    report = felt.decide()
    assert report.snapshot_for == set(felt.sockets)
    assert not report.snapshot.paused
