"""A guest whose last socket closes is away at once, and is waited for a little longer."""

from uuid import uuid4

import pytest

from table.play.pit import floor
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, Felt


def one_ready_and_one_gone(**settings):
    felt = Felt(BANKER_WINS * 2, **{"betting_seconds": 60, **settings})
    mei, ana = felt.seat(1, 2)
    mei.ready()
    ana.drop()
    return felt, ana


def test_a_guest_who_reloads_while_choosing_still_bets_on_that_hand():
    felt, ana = one_ready_and_one_gone()
    closes_at = felt.ms(60)
    assert (felt.seats[2]["away"], felt.seats[2]["expected"]) == (True, True)
    felt.wait(2)
    ana.come()
    felt.wait(20)
    ana.bet(player=10)
    assert (felt.seats[2]["expected"], felt.snapshot["closes_at"]) == (False, closes_at)


@pytest.mark.parametrize(("pace", "seconds"), [(1, 8), (0.5, 4), (3, 24)])
def test_one_who_does_not_come_back_is_waited_for_eight_seconds_times_the_pace(pace, seconds):
    felt, _ = one_ready_and_one_gone(pace=pace)
    felt.wait(seconds - 0.01)
    assert felt.phase == "betting"
    felt.wait(0.01)
    assert (felt.phase, felt.all("seat")[-1]["guest"]["expected"]) == ("dealing", False)


def test_at_pace_zero_nobody_is_waited_for():
    felt, _ = one_ready_and_one_gone(pace=0)
    assert felt.hand == 2


def test_the_wait_does_not_outlast_the_countdown():
    felt, _ = one_ready_and_one_gone(betting_seconds=5)
    felt.wait(5)
    assert felt.phase == "dealing"


def test_a_pause_does_not_use_up_the_wait():
    felt, _ = one_ready_and_one_gone()
    felt.wait(3)
    felt.host(floor.pause, felt.pk)
    felt.wait(100)
    felt.host(floor.resume, felt.pk)
    felt.wait(4.9)
    assert felt.phase == "betting"
    felt.wait(0.1)
    assert felt.phase == "dealing"


def test_a_guest_who_was_sitting_out_is_not_waited_for_because_they_dropped():
    felt = Felt(BANKER_WINS * 2)
    mei, ana = felt.seat(1, 2)
    ana.do("sit_out", out=True)
    ana.drop()
    mei.ready()
    assert felt.phase == "dealing"


def test_the_guests_of_a_dead_process_have_had_their_wait():
    felt = Felt()
    felt.guest(seat=1)
    felt.lease = uuid4()
    felt.wait(11)
    felt.decide(roll_call=True)
    assert (felt.seats[1]["away"], felt.seats[1]["expected"]) == (True, False)


def test_a_card_in_a_squeeze_waits_out_a_reload_with_the_same_deadline():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.bet(player=10)
    mei.ready()
    felt.until("squeeze")
    offered = felt.snapshot["squeeze"]
    mei.drop()
    felt.wait(2)
    mei.come()
    assert (felt.snapshot["squeeze"], felt.all("card")) == (offered, [])
    mei.do("turn", hand=1, side="player", index=0)
    assert len(felt.all("card")) == 1


def test_a_squeezer_who_does_not_come_back_costs_the_table_one_cards_time():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.bet(player=10)
    mei.ready()
    felt.until("squeeze")
    mei.drop()
    felt.wait(6)
    assert (felt.snapshot["cards"]["player"], felt.snapshot["squeeze"]) == (["9S"], None)
    assert felt.until("result")["payouts"][0]["stake"] == 1000
    assert len(felt.all("squeeze")) == 1


def test_a_guest_who_is_reloading_as_bets_close_keeps_the_deal_and_the_cards():
    felt = Felt(PLAYER_WINS * 2)
    mei, ana = felt.seat(1, 2)
    mei.bet(player=10)
    mei.ready()
    mei.drop()
    ana.ready()
    mei.come().do("draw", hand=1)
    assert felt.until("squeeze")["tag"] == mei.tag


def test_the_cut_waits_out_a_reload():
    felt = Felt()
    mei = felt.guest(seat=1)
    mei.ready()
    felt.reach("cut")
    cut_by = felt.snapshot["cut_by"]
    mei.drop()
    felt.wait(2)
    assert felt.snapshot["cut_by"] == cut_by
    mei.come().do("cut", shoe=1, position=100)


def test_the_shoe_does_not_pass_over_a_guest_who_is_reloading():
    felt = Felt(PLAYER_WINS * 2)
    mei, ana, _ = felt.seat(1, 2, 3)
    ana.drop()
    mei.do("pass_shoe", hand=1)
    assert felt.holder == 2
