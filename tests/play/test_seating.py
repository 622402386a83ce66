import pytest

from table.models import Entry
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, Felt


def test_ten_guests_fill_the_ten_seats():
    felt = Felt()
    felt.seat(*SEATS)
    assert list(felt.seats) == [1, 2, 3, 5, 6, 7, 8, 9, 10, 11]
    assert {entry["stack"] for entry in felt.seats.values()} == {100_000}


@pytest.mark.parametrize("phase", ["betting", "dealing", "paying", "shuffling"])
def test_a_guest_may_sit_move_and_leave_in_any_phase(phase):
    felt = Felt(BANKER_WINS)
    if phase != "betting":
        felt.guest("Ana", 1).ready()
    while felt.phase != phase:
        felt.step()
    mei = felt.guest("Mei", 5)
    assert mei.you["seat"] == 5
    mei.do("sit", seat=9)
    assert (mei.you["seat"], 5 in felt.seats) == (9, False)
    mei.do("leave")
    assert (mei.you["seat"], 9 in felt.seats, felt.phase) == (None, False, phase)


def test_the_first_stack_is_given_once():
    felt = Felt(PLAYER_WINS * 2, stack=300)
    mei = felt.guest(seat=3)
    mei.bet(banker=50)
    felt.play(mei)
    mei.do("leave")
    mei.do("sit", seat=7)
    assert mei.chips == 250
    assert mei.stack.entries.filter(kind=Entry.Kind.FIRST_STACK).count() == 1


def test_a_move_takes_open_bets_ready_and_the_shoe():
    felt = Felt()
    mei, _ = felt.seat(3, 5)
    mei.bet(banker=25, tie=5)
    mei.ready()
    mei.do("sit", seat=10)
    assert list(felt.seats) == [5, 10]
    assert felt.seats[10]["bets"] == {"banker": 2500, "tie": 500}
    assert (felt.seats[10]["ready"], felt.holder) == (True, 10)


def test_a_move_waits_until_bets_in_play_are_settled():
    felt = Felt(BANKER_WINS * 2)
    mei = felt.guest(seat=3)
    mei.bet(banker=20)
    mei.ready()
    assert mei.refused("sit", seat=5) == "bets_closed"
    felt.until("result")
    mei.do("sit", seat=5)
    assert felt.seats[5]["stack"] == 101_900


def test_open_bets_come_back_to_a_guest_who_leaves():
    felt = Felt()
    mei = felt.guest(seat=3)
    mei.bet(player=100, tie=10)
    mei.do("leave")
    assert (mei.chips, mei.stack.bets, felt.seats) == (1000, {}, {})


def test_a_guest_who_leaves_with_bets_in_play_keeps_the_seat_until_paid():
    felt = Felt(PLAYER_WINS * 2)
    mei, ana = felt.guest(seat=3), felt.guest("Ana")
    mei.bet(player=100)
    mei.ready()
    mei.do("leave")
    assert felt.seats[3]["leaving"]
    assert ana.refused("sit", seat=3) == "seat_taken"
    assert felt.until("result")["payouts"][0]["seat"] == 3
    assert (mei.seat, mei.chips) == (None, 1100)


def test_sitting_again_takes_back_a_leave():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=3)
    mei.bet(player=100)
    mei.ready()
    mei.do("leave")
    mei.do("sit", seat=3)
    felt.play()
    assert mei.seat == 3


def test_a_guest_is_owed_a_snapshot_when_their_own_seat_changes():
    felt = Felt()
    mei, ana = felt.guest(), felt.guest("Ana", 1)
    for command, fields in [("sit", {"seat": 3}), ("sit", {"seat": 5}), ("leave", {})]:
        mei.do(command, **fields)
        assert felt.report.snapshot_for == {mei.socket}
    ana.bet(tie=1)
    assert felt.report.snapshot_for == set()


def test_two_guests_with_one_name_have_different_tags():
    felt = Felt()
    first, second = felt.guest("Mei", 1), felt.guest("Mei", 2)
    assert [entry["tag"] for entry in felt.seats.values()] == [first.tag, second.tag]
    assert first.tag != second.tag


def test_a_fresh_stack_is_for_a_guest_who_cannot_make_the_minimum():
    felt = Felt(PLAYER_WINS * 3, stack=14)
    mei = felt.guest(seat=3)
    mei.bet(banker=10)
    assert mei.refused("fresh_stack") == "stack_not_spent"
    felt.play(mei)
    mei.bet(tie=2)
    mei.do("fresh_stack")
    assert (mei.chips, mei.stack.bets, mei.you["net"]) == (16, {"tie": 200}, -1000)
    assert mei.stack.entries.get(kind=Entry.Kind.FRESH_STACK).amount == 1400
    assert mei.refused("fresh_stack") == "stack_not_spent"


def test_exactly_the_minimum_is_not_spent():
    assert Felt(stack=5).guest(seat=1).refused("fresh_stack") == "stack_not_spent"
