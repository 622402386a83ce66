import pytest

from tests.rig.felt import BANKER_WINS, PLAYER_WINS, TIE, Felt


def test_the_shoe_starts_with_the_first_guest_to_sit():
    felt = Felt()
    assert felt.holder is None
    felt.seat(9, 1)
    assert felt.holder == 9


@pytest.mark.parametrize(("cards", "holder"), [(BANKER_WINS, 3), (TIE, 3), (PLAYER_WINS, 5)])
def test_the_shoe_stays_until_player_wins(cards, holder):
    felt = Felt(cards * 2)
    felt.play(*felt.seat(3, 5))
    assert felt.holder == holder


def test_the_shoe_goes_counter_clockwise_past_empty_seats_and_round_from_11_to_1():
    felt = Felt(PLAYER_WINS * 6, pace=0)
    seated = felt.seat(3, 11, 1, 5, 8)
    for _ in range(5):
        felt.play(*seated)
    assert [event["seat"] for event in felt.all("shoe")] == [3, 5, 8, 11, 1, 3]


def test_the_shoe_moves_after_the_result_and_before_bets_open():
    felt = Felt(PLAYER_WINS * 2)
    felt.play(*felt.seat(3, 5))
    order = [m["type"] for m in felt.heard if m["type"] in ("result", "shoe", "betting")]
    assert order[-3:] == ["result", "shoe", "betting"]
    assert felt.calls()[-2:] == ["place_bets", "shoe_passes 5"]


def test_the_shoe_skips_guests_who_are_away_or_sitting_out():
    felt = Felt(PLAYER_WINS * 2)
    holder, away, resting, there = felt.seat(1, 2, 3, 5)
    away.drop()
    resting.do("sit_out", out=True)
    felt.play(holder, there)
    assert felt.holder == 5


def test_a_lone_guest_keeps_the_shoe():
    felt = Felt(PLAYER_WINS * 2)
    mei, away = felt.seat(1, 2)
    away.vanish()
    assert mei.do("pass_shoe", hand=1) == []
    felt.play(mei)
    assert [event["seat"] for event in felt.all("shoe")] == [1]


def test_the_holder_may_pass_the_shoe_while_bets_are_open():
    felt = Felt()
    mei, ana, third = felt.seat(3, 7, 9)
    mei.do("pass_shoe", hand=1)
    assert (felt.holder, felt.snapshot["closes_at"]) == (7, None)
    assert mei.do("pass_shoe", hand=1) == []
    assert third.refused("pass_shoe", hand=1) == "not_holder"
    for guest in (mei, ana, third):
        guest.ready()
    assert ana.refused("pass_shoe", hand=1) == "bets_closed"


def test_a_pass_is_forgotten_with_its_hand():
    felt = Felt(BANKER_WINS * 2)
    mei, ana = felt.seat(3, 7)
    mei.do("pass_shoe", hand=1)
    felt.play(mei, ana)
    assert mei.refused("pass_shoe", hand=2) == "not_holder"


def test_a_shoe_that_was_passed_still_moves_when_player_wins():
    felt = Felt(PLAYER_WINS * 2)
    seated = felt.seat(1, 2, 3)
    seated[0].do("pass_shoe", hand=1)
    felt.play(*seated)
    assert felt.holder == 3


def test_the_shoe_moves_on_when_its_holder_leaves_and_never_lies_at_an_empty_seat():
    felt = Felt()
    first, away, last = felt.seat(1, 2, 3)
    away.vanish()
    first.do("leave")
    assert felt.holder == 3
    last.do("leave")
    assert felt.holder == 2
    away.come().do("leave")
    assert felt.holder is None
    felt.seat(10)
    assert felt.holder == 10


@pytest.mark.parametrize("bets", [{}, {"banker": 5}])
def test_a_holder_who_leaves_in_mid_hand_moves_the_shoe_once_only(bets):
    felt = Felt(PLAYER_WINS * 2)
    seated = felt.seat(1, 2, 3)
    seated[0].bet(**bets)
    for guest in seated:
        guest.ready()
    seated[0].do("leave")
    felt.play()
    assert felt.holder == 2


def test_a_holder_who_is_away_is_dealt_for_and_keeps_the_shoe_until_player_wins():
    felt = Felt(BANKER_WINS + PLAYER_WINS * 2)
    holder, ana = felt.seat(1, 2)
    holder.drop()
    felt.play(ana)
    assert felt.holder == 1
    felt.play(ana)
    assert felt.holder == 2


def test_a_new_shoe_goes_to_the_same_holder():
    felt = Felt(BANKER_WINS)
    felt.play(*felt.seat(6, 7))
    commitment = felt.row.shoes.get(number=2).commitment
    assert felt.snapshot["shoe"] == {"number": 2, "seat": 6, "commitment": commitment}


def test_the_holder_deals_by_hand_or_is_dealt_for_after_a_moment():
    felt = Felt(BANKER_WINS * 3)
    mei, ana = felt.seat(1, 2)
    assert mei.do("draw", hand=1) == []
    mei.ready()
    ana.ready()
    assert ana.refused("draw", hand=1) == "not_holder"
    assert mei.do("draw", hand=1)[-1]["dealt"] == {"player": 2, "banker": 2}
    assert mei.do("draw", hand=1) == []
    felt.play()
    mei.ready()
    ana.ready()
    draw_by = felt.all("closed")[-1]["draw_by"]
    felt.until("dealt")
    assert felt.ms() == draw_by
