"""Voiding a hand, changing the shoe and announcing."""

from datetime import timedelta

import pytest

from table.books import audit
from table.models import Action, Entry, Round, Step, VoidHand
from table.play.hand import lifecycle
from table.play.pit import Order, floor
from table.play.store import faults
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, TIE, Felt
from tests.rig.follower import follow, view

# The crew's next step, with the cards that have left the shoe by then and those seen.
MOMENTS = {
    "": (0, ""),
    "draw": (0, ""),
    "offer": (4, ""),
    "turn": (4, ""),
    "player_rule": (4, "4S JD 3H TC"),
    "banker_rule": (5, "4S JD 2S 3H TC"),
    "settle": (6, "4S JD 2S 3H TC 5H"),
}


def bet_and_reach(felt, step):
    mei, ana = felt.seat(1, 2)
    mei.bet(banker=100, tie=5)
    ana.bet(player=20)
    if step:
        felt.reach(step)
    return mei, ana


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("step", MOMENTS)
def test_a_void_returns_every_stake_keeps_the_number_and_spends_the_cards(step, paused):
    felt, (spent, seen) = Felt(SIX_CARDS + TIE * 3), MOMENTS[step]
    mei, ana = bet_and_reach(felt, step)
    if paused:
        felt.host(floor.pause, felt.pk)
    before, start = view(felt.snapshot), len(felt.heard)
    felt.host(floor.void, felt.pk, 1)
    follow(before, [*felt.heard[start:], felt.snapshot])
    assert (mei.chips, ana.chips, felt.holder, felt.snapshot["paused"]) == (1000, 1000, 1, paused)
    assert (felt.hand, felt.phase, felt.snapshot["closes_at"]) == (2, "betting", None)
    assert felt.calls(start)[0] == "void 1"
    record = VoidHand.objects.get()
    assert (record.spent, record.shown["player"] + record.shown["banker"]) == (spent, seen.split())
    assert record.stakes[0] == {"seat": 1, "guest": mei.tag, "bets": {"banker": 10_000, "tie": 500}}
    assert set(Entry.objects.values_list("kind", flat=True)) == {"first_stack"}
    felt.host(floor.resume, felt.pk)
    felt.play(mei, ana)
    assert felt.all("card", hand=2)[0]["card"] == (SIX_CARDS + TIE).split()[spent]
    assert [bead["hand"] for bead in felt.snapshot["roads"]["bead"]] == [2]
    assert list(audit.faults()) == []


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("step", ["", "cut", "burn", "burned", "draw"])
def test_a_void_before_a_shoes_first_card_leaves_it_to_be_cut_and_burned_once(step, paused):
    felt = Felt()
    mei, ana = bet_and_reach(felt, step)
    if paused:
        felt.host(floor.pause, felt.pk)
    felt.host(floor.void, felt.pk, 1)
    felt.host(floor.resume, felt.pk)
    assert (felt.hand, mei.chips, felt.round.shoe.sealed) == (2, 1000, step not in ("", "cut"))
    felt.play(mei, ana)
    order = felt.round.shoe.order
    assert felt.all("card")[0]["card"] == order.cards[1 + order.burned]
    assert [call.split()[0] for call in felt.calls()].count("cut") == 1
    assert list(audit.faults()) == []


def test_a_card_that_had_begun_to_lift_is_recorded_as_seen():
    felt = Felt(SIX_CARDS * 2)
    _, ana = bet_and_reach(felt, "turn")
    ana.do("lift", hand=1, side="player", index=0)
    felt.host(floor.void, felt.pk, 1)
    assert VoidHand.objects.get().shown == {"player": ["4S"], "banker": []}
    assert felt.snapshot["squeeze"] is None
    assert ana.refused("turn", hand=1, side="player", index=0) == "not_your_card"


def test_a_guest_who_was_waiting_to_leave_goes_with_their_stake():
    felt = Felt(PLAYER_WINS * 2)
    mei, _ = bet_and_reach(felt, "offer")
    mei.do("leave")
    felt.host(floor.void, felt.pk, 1)
    assert (mei.seat, mei.chips, felt.holder) == (None, 1000, 2)


def test_voiding_a_shoes_last_cards_while_paused_shuffles_only_after_the_pause():
    felt = Felt(PLAYER_WINS)
    bet_and_reach(felt, "offer")
    felt.host(floor.pause, felt.pk)
    felt.wait(100)
    felt.host(floor.void, felt.pk, 1)
    assert [call["call"] for call in felt.snapshot["calls"]] == ["void", "shuffle"]
    felt.wait(100)
    felt.host(floor.resume, felt.pk)
    assert (felt.phase, (felt.report.wake_at - felt.now).total_seconds()) == ("shuffling", 3)


def test_only_the_open_hand_can_be_voided_with_a_reason_and_once():
    felt = Felt(PLAYER_WINS)
    order = felt.order()
    assert "reason" in felt.host_is_refused(floor.void, felt.pk, 1, order=felt.order(" "))
    felt.host(floor.void, felt.pk, 1, order=order)
    assert "already done" in felt.host_is_refused(floor.void, felt.pk, 2, order=order)
    assert "no longer open" in felt.host_is_refused(floor.void, felt.pk, 1)
    bet_and_reach(felt, "")
    for step in ("finish", "offer_cut", "cut", "burn", "burned"):
        felt.reach(step)
        assert "no longer open" in felt.host_is_refused(floor.void, felt.pk, 2)


def test_a_new_shoe_comes_at_once_if_nobody_has_bet_and_the_hand_keeps_its_number():
    felt = Felt(BANKER_WINS * 3)
    mei = felt.guest(seat=1)
    mei.do("company", on=True)
    felt.wait(10)
    felt.host(floor.new_shoe, felt.pk)
    assert (felt.phase, felt.snapshot["hand"]) == ("shuffling", 1)
    assert not any(entry["bets"] for entry in felt.seats.values())
    assert mei.refused("ready", hand=1) == "bets_closed"
    felt.host(floor.new_shoe, felt.pk)
    assert felt.until("betting")["hand"] == 1
    assert [shoe.ending for shoe in felt.row.shoes.order_by("number")] == ["host", ""]
    assert Action.objects.get().kind == "new_shoe"


def test_a_new_shoe_replaces_one_whose_shuffle_is_paused():
    felt = Felt(BANKER_WINS * 3)
    felt.guest(seat=1)
    for order in (floor.new_shoe, floor.pause, floor.new_shoe, floor.resume):
        felt.host(order, felt.pk)
    felt.until("betting")
    assert felt.round.shoe.number == 3
    assert not felt.row.hands.exists()


@pytest.mark.parametrize("step", ["", "turn", "settle"])
def test_a_table_that_is_paused_as_it_was_found_takes_no_overdue_step(step):
    felt = Felt(BANKER_WINS * 3)
    bet_and_reach(felt, step)
    found = Round.objects.values("phase", "step", "drawn", "turned")
    before, tomorrow = found.get(), timedelta(days=1) + felt.round.wake_at
    for _ in range(2):
        floor.pause_as_found(Order("host", clock=lambda: tomorrow), felt.pk)
    assert found.get() == before
    assert Round.objects.get().wake_at is None
    assert Action.objects.get().kind == "pause"
    floor.resume(Order("host", clock=lambda: tomorrow), felt.pk)
    assert Round.objects.get().paused_at is None
    # Only the step that was next is due: the hand is not played out in a rush.
    assert felt.row.hands.exists() == (step == "settle")


@pytest.mark.parametrize("step", ["", "turn", "finish"])
def test_a_new_shoe_waits_for_a_hand_that_has_bets(step):
    felt = Felt(BANKER_WINS * 3)
    mei, _ = bet_and_reach(felt, step)
    felt.host(floor.new_shoe, felt.pk)
    assert felt.round.shoe.ending == ""
    felt.play()
    assert (mei.chips, felt.hand, felt.snapshot["shoe"]["number"]) == (1090, 2, 2)
    assert felt.snapshot["roads"]["bead"] == []


def test_an_announcement_is_tidied_logged_and_kept_for_those_who_come_later():
    felt = Felt()
    felt.host(floor.announce, felt.pk, "  <b>Supper</b>\nat nine ")
    said = {"text": "<b>Supper</b> at nine", "at": felt.ms()}
    assert felt.all("announcement", **said)
    assert (felt.snapshot["announcement"], Action.objects.get().detail) == (said, said["text"])
    for text in (" ", "x" * 141):
        assert "1 to 140" in felt.host_is_refused(floor.announce, felt.pk, text)


def test_a_hand_that_cannot_be_settled_can_still_be_paused_and_voided(monkeypatch):
    felt = Felt(SIX_CARDS * 2)
    mei, _ = bet_and_reach(felt, "settle")
    felt.now = felt.report.wake_at
    monkeypatch.setitem(lifecycle.STEPS, Step.SETTLE, lambda table: 1 / 0)
    with pytest.raises(ZeroDivisionError) as stopped:
        felt.decide()
    faults.note(felt.row.pk, stopped.value)

    floor.pause(felt.order(), felt.row.pk)
    floor.void(felt.order(), felt.row.pk, 1)
    floor.resume(felt.order(), felt.row.pk)
    felt.decide()
    assert (felt.hand, felt.round.fault, mei.chips) == (2, "", 1000)
