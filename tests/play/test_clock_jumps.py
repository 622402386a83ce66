from datetime import timedelta

import pytest

from table.models import Step
from table.play.hand import deadlines, dealing, settlement, shuffling, squeeze
from table.play.seats import presence
from tests.rig.felt import SIX_CARDS, Felt


def set_back(felt, **time):
    felt.now -= timedelta(**time)
    felt.decide()


def test_a_countdown_starts_again_when_the_clock_is_set_back():
    felt = Felt(betting_seconds=20)
    felt.guest(seat=1).bet(banker=5)
    set_back(felt, hours=1)
    assert felt.all("clocks")[-1]["closes_at"] == felt.snapshot["closes_at"] == felt.ms(20)


def test_a_clock_that_is_a_little_behind_moves_no_deadline():
    felt = Felt(betting_seconds=20)
    felt.guest(seat=1).bet(banker=5)
    closes_at = felt.ms(20)
    set_back(felt, seconds=0.9)
    assert felt.snapshot["closes_at"] == closes_at


@pytest.mark.parametrize("step", [Step.DRAW, Step.TURN, Step.SETTLE, Step.FINISH])
def test_a_hand_goes_on_from_the_same_cards_when_the_clock_is_set_back(step):
    felt = Felt(SIX_CARDS * 2)
    mei = felt.guest(seat=1)
    mei.bet(banker=100)
    mei.ready()
    felt.reach(step)
    set_back(felt, days=1)
    felt.wait(60)
    assert (felt.hand, mei.chips) == (2, 1095)


def test_an_absent_guest_keeps_the_seat_five_minutes_from_the_jump():
    felt = Felt()
    felt.guest(seat=1).drop()
    set_back(felt, hours=1)
    felt.wait(299)
    assert list(felt.seats) == [1]
    felt.wait(2)
    assert not felt.seats


def test_a_lease_from_before_the_jump_does_not_keep_ghosts_for_an_hour():
    felt = Felt()
    felt.guest(seat=1)
    assert presence.haunted_tables(felt.now) == set()
    assert presence.haunted_tables(felt.now - timedelta(hours=1)) == {felt.pk}


def test_no_pause_of_the_crew_is_mistaken_for_a_jump():
    paying = settlement.RESULT_AND_SWEEP + 5 * settlement.PAYING_A_SEAT
    named = [v for m in (dealing, shuffling, squeeze) for v in vars(m).values() if type(v) is float]
    assert max(paying, *named) == deadlines.LONGEST_PAUSE
