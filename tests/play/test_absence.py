from datetime import timedelta
from uuid import uuid4

from table.models import Lease, Presence
from table.play.seats import presence
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, Felt, Visitor


def test_two_hands_of_doing_nothing_sit_a_guest_out_and_ten_stand_them_up():
    felt = Felt(pace=0)
    mei, idler = felt.seat(1, 2)
    sitting_out = []
    for _ in range(9):
        felt.play(mei)
        sitting_out.append(felt.seats[2]["sitting_out"])
    assert sitting_out == [False] + [True] * 8
    felt.play(mei)
    assert felt.all("seat", seat=2)[-1]["reason"] == "idle"
    assert (idler.seat, idler.chips) == (None, 1000)


def test_a_bet_or_ready_brings_a_guest_back_and_starts_the_count_again():
    felt = Felt(pace=0)
    mei, better, readier = felt.seat(1, 2, 3)
    for _ in range(9):
        felt.play(mei)
    better.bet(tie=1)
    readier.ready()
    assert not any(entry["sitting_out"] for entry in felt.seats.values())
    felt.play(mei)
    felt.play(mei)
    assert [entry["sitting_out"] for entry in felt.seats.values()] == [False] * 3


def test_the_same_bet_again_brings_back_a_guest_who_sat_out():
    felt = Felt()
    mei = felt.guest(seat=1)
    mei.bet(banker=5)
    mei.do("sit_out", out=True)
    mei.bet(banker=5)
    assert (felt.seats[1]["sitting_out"], mei.chips) == (False, 995)


def test_a_hand_that_closed_before_a_guest_sat_is_not_held_against_them():
    felt = Felt(BANKER_WINS * 4)
    mei = felt.guest(seat=1)
    mei.ready()
    felt.guest("Ana", 2)
    felt.play()
    felt.play(mei)
    assert not felt.seats[2]["sitting_out"]


def test_hands_played_while_a_guest_is_away_are_not_idle():
    felt = Felt(pace=0)
    mei, ana = felt.seat(1, 2)
    ana.drop()
    for _ in range(12):
        felt.play(mei)
    ana.come()
    assert (felt.seats[2]["away"], felt.seats[2]["sitting_out"]) == (False, False)


def test_a_guest_is_away_only_when_their_last_socket_closes():
    felt = Felt()
    mei = felt.guest(seat=1)
    tab = Visitor(felt, mei.guest, mei.secret).come()
    mei.drop()
    assert not felt.seats[1]["away"]
    tab.drop()
    assert felt.seats[1]["away"]


def test_a_guest_away_for_five_minutes_is_stood_up_and_finds_their_stack():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=3)
    mei.bet(player=40)
    mei.drop()
    felt.wait(299.9)
    assert felt.seats[3]["away"]
    felt.wait(0.1)
    assert (felt.seats, felt.all("seat")[-1]["reason"]) == ({}, "away")
    assert (mei.come().you["seat"], mei.you["stack"]) == (None, 104_000)
    mei.do("sit", seat=8)
    assert felt.seats[8]["stack"] == 104_000


def test_coming_back_starts_the_five_minutes_again():
    felt = Felt()
    mei = felt.guest(seat=3)
    mei.drop()
    felt.wait(200)
    mei.come().drop()
    felt.wait(200)
    assert mei.seat == 3


def test_bets_in_play_keep_the_seat_past_five_minutes_and_no_longer():
    felt = Felt(PLAYER_WINS * 2, betting_seconds=299)
    mei, ana = felt.seat(1, 2)
    for guest in (mei, ana):
        guest.bet(player=10)
        guest.drop()
    felt.wait(301)
    assert (felt.phase, list(felt.seats)) == ("dealing", [1, 2])
    ana.come()
    felt.until("result")
    assert (list(felt.seats), mei.chips) == ([2], 1010)


def test_bets_that_closed_during_a_long_outage_are_still_played():
    felt = Felt(PLAYER_WINS * 2)
    mei = felt.guest(seat=1)
    mei.bet(player=10)
    mei.drop()
    felt.now += timedelta(hours=1)
    felt.decide()
    felt.play()
    assert (mei.seat, mei.chips) == (None, 1010)


def test_time_played_counts_only_while_seated_and_present():
    felt = Felt()
    mei = felt.guest()
    felt.wait(1)
    mei.do("sit", seat=1)
    felt.wait(3)
    mei.drop()
    felt.wait(100)
    mei.come()
    felt.wait(4)
    assert mei.you["played_ms"] == 7000
    mei.do("leave")
    felt.wait(100)
    assert mei.you["played_ms"] == 7000


def test_the_guests_of_a_dead_process_go_away_and_its_outage_is_not_time_played():
    felt = Felt()
    mei = felt.guest(seat=1)
    felt.lease = uuid4()
    felt.wait(9)
    assert presence.haunted_tables(felt.now) == set()
    felt.wait(8 * 3600)
    assert presence.haunted_tables(felt.now) == {felt.row.pk}
    felt.decide(roll_call=True)
    assert (felt.seats[1]["away"], Presence.objects.count()) == (True, 0)
    felt.wait(299)
    assert (mei.come().you["seat"], mei.you["played_ms"]) == (1, 10_000)


def test_a_process_that_slept_does_not_strike_off_its_own_sockets():
    felt = Felt()
    felt.guest(seat=1)
    felt.wait(3600)
    felt.decide(roll_call=True)
    assert not felt.seats[1]["away"]


def test_an_old_lease_is_forgotten_once_it_has_no_sockets():
    felt = Felt()
    felt.guest()
    presence.renew(uuid4(), felt.now)
    presence.forget_old_leases(felt.now + timedelta(days=2))
    assert [lease.pk for lease in Lease.objects.all()] == [felt.lease]


def test_watchers_are_unseated_guests_and_nameless_sockets():
    felt = Felt()
    mei = felt.guest()
    Visitor(felt, mei.guest, mei.secret).come()
    nameless = [Visitor(felt, None, None).come() for _ in range(2)]
    assert felt.snapshot["watchers"] == 3
    mei.do("sit", seat=1)
    nameless[0].drop()
    assert felt.snapshot["watchers"] == 1
