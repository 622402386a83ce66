from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from table.books import audit
from table.models import Hand
from table.play.pit import chips, floor, nights, tournaments
from tests.rig.felt import BANKER_WINS
from tests.rig.party import Party


def two_tables():
    return Party(BANKER_WINS * 12, pace=0)


@pytest.fixture
def party(scene):
    """Banker wins every hand. The books must balance however a test leaves them."""
    yield scene(two_tables)
    assert list(audit.faults()) == []


@pytest.fixture
def east(party):
    return party.felts[0]


@pytest.fixture
def west(party):
    return party.felts[1]


def play(*bettors, **bets):
    """At pace 0 the last Ready plays the whole hand."""
    for guest in bettors:
        guest.bet(**bets)
    for guest in bettors:
        guest.ready()


def hands_left(felt):
    assert felt.all("tournament")[-1]["tournament"] == felt.snapshot["tournament"]
    return felt.snapshot["tournament"]["hands_left"]


def test_equal_stacks_play_the_set_hands_and_the_podium_waits_for_every_table(party, east, west):
    mei, ana, jun = east.guest("Mei", 1), east.guest("Ana", 2), west.guest("Jun", 1)
    play(mei, ana, banker=500)
    mei.do("company", on=True)
    party.signal(hands=2)
    assert (mei.chips, jun.chips, list(east.seats), hands_left(east)) == (100, 100, [1, 2], 2)
    assert mei.refused("company", on=True) == "no_company"
    for left in (1, 0):
        play(mei, ana, banker=20)
        assert hands_left(east) == left
    assert (east.phase, east.report.wake_at, party.tournament.finished) == ("waiting", None, False)
    assert mei.refused("ready", hand=east.hand) == "bets_closed"
    assert "still have hands" in party.host_is_refused(tournaments.end_tournament, party.night)
    play(jun, banker=20)
    play(jun, player=20)
    assert party.tournament.finished
    assert party.podium == [(1, "Mei", 38), (1, "Ana", 38), (3, "Jun", -1)]

    party.host(tournaments.end_tournament, party.night)
    assert (east.phase, east.hand, east.snapshot["tournament"]) == ("betting", 4, None)
    assert (mei.chips, east.snapshot["closes_at"]) == (138, None)
    play(mei, ana, player=100)
    assert party.podium[0] == (1, "Mei", 38)

    party.signal(hands=1, stack=50)
    assert (mei.chips, jun.chips, hands_left(west)) == (50, 50, 1)
    assert [net for _, _, net in party.podium] == [0, 0, 0]


@pytest.mark.parametrize("step", ["", "turn", "finish"])
def test_a_hand_under_way_at_the_signal_is_finished_first_and_does_not_count(party, east, step):
    east.change(pace=1)
    mei = east.guest("Mei", 1)
    mei.bet(banker=500)
    if step:
        east.reach(step)
    party.signal()
    assert east.snapshot["tournament"] is None
    assert east.all("table")[-1]["table"] == east.snapshot["table"]
    assert not east.snapshot["table"]["fresh_stacks"]
    east.play()
    assert (mei.chips, hands_left(east), party.podium) == (100, 3, [(1, "Mei", 0)])
    assert party.standings == [(1, "Mei", 475)]


def test_an_empty_table_is_done_at_once_and_so_is_one_that_empties(party, east, west):
    mei = east.guest("Mei", 1)
    party.signal()
    assert (west.phase, west.snapshot["hand"], party.tournament.finished) == ("waiting", 1, False)
    mei.do("leave")
    east.until("waiting")
    assert party.tournament.finished
    party.host(tournaments.end_tournament, party.night)
    assert west.all("betting")[-1]["hand"] == 1


def test_a_leader_who_waits_or_bets_a_chip_on_a_pair_pays_the_minimum_every_hand(party, east):
    mei = east.guest("Mei", 1)
    party.signal(hands=12)
    assert east.report.snapshot.closes_at == east.ms(20)
    play(mei, banker=100)
    play(mei, banker_pair=1)
    assert east.all("forfeit")[0].items() >= {"seat": 1, "amount": 400}.items()
    east.until("waiting")
    assert (mei.seat, mei.chips, party.podium) == (1, 140, [(1, "Mei", 40)])


def test_the_away_keep_their_seats_and_pay_and_an_empty_room_is_waited_for(party, east):
    mei, ana = east.guest("Mei", 1), east.guest("Ana", 2)
    party.signal()
    mei.drop()
    ana.drop()
    east.wait(179)
    assert (list(east.seats), hands_left(east), east.round.closes_at) == ([1, 2], 2, None)
    ana.come()
    assert east.round.closes_at
    ana.drop()
    east.until("waiting")
    assert (mei.seat, mei.chips, party.tournament.finished) == (1, 85, True)


def test_a_latecomer_and_a_leaver_pay_for_each_hand_that_they_miss(party, east, west):
    mei, ana, _ = east.guest("Mei", 1), east.guest("Ana", 2), west.guest("Jun", 1)
    party.signal(hands=5)
    play(mei, ana, banker=20)
    play(mei, ana, banker=20)
    assert east.guest("Lee", 3).chips == 90
    ana.do("leave")
    assert party.purse(ana) == 138 - 15
    assert ana.refused("sit", seat=2) == ana.at(west).refused("sit", seat=2) == "one_entry"
    assert party.podium == [(1, "Mei", 38), (2, "Ana", 23), (3, "Jun", 0), (4, "Lee", -10)]


def test_leaving_or_coming_in_mid_hand_costs_that_hand_exactly_once(party, east):
    east.change(pace=1)
    mei, ana = east.guest("Mei", 1), east.guest("Ana", 2)
    party.signal()
    mei.bet(banker=20)
    east.reach("offer")
    mei.do("leave")
    ana.do("leave")
    east.guest("Lee", 3)
    east.reach("finish")
    east.guest("Kim", 5)
    assert party.podium == [(1, "Mei", 9), (2, "Lee", -5), (2, "Kim", -5), (4, "Ana", -15)]


def test_a_contestant_is_not_moved_by_sitting_down_elsewhere(party, east, west):
    mei = east.guest("Mei", 1)
    party.signal()
    assert mei.at(west).refused("sit", seat=1) == "seated_elsewhere"
    assert (mei.seat, mei.chips) == (1, 100)


def test_a_broke_guest_gets_no_fresh_stack_and_forfeits_only_what_they_have(party, east):
    mei = east.guest("Mei", 1)
    party.signal()
    play(mei, player=97)
    assert mei.refused("fresh_stack") == "no_fresh_stacks"
    east.until("waiting")
    assert [event["amount"] for event in east.all("forfeit")] == [300]
    assert (mei.chips, party.podium) == (0, [(1, "Mei", -100)])


def test_a_void_hand_does_not_count_and_a_pause_holds_the_countdown(party, east):
    mei = east.guest("Mei", 1)
    party.signal()
    party.host(floor.pause, east.pk)
    party.host(floor.void, east.pk, 1)
    east.wait(1000)
    assert (mei.chips, hands_left(east), east.round.closes_at) == (100, 3, None)
    party.host(floor.resume, east.pk)
    assert east.report.snapshot.closes_at == east.ms(20)


def test_a_reversal_changes_the_podium_and_a_gift_does_not(party, east):
    mei = east.guest("Mei", 1)
    party.signal()
    play(mei, banker=20)
    party.host(chips.give, mei.stack, 50_000)
    assert party.podium == [(1, "Mei", 19)]
    party.host(chips.reverse, Hand.objects.get())
    assert party.podium == [(1, "Mei", 0)]


def test_a_table_that_the_host_closes_is_done_and_its_guests_owe_no_more_hands(party, east):
    mei = east.guest("Mei", 1)
    party.signal()
    east.change(closed=True)
    play(mei, banker=20)
    assert (east.phase, party.purse(mei), party.tournament.finished) == ("closed", 119, True)
    east.change(closed=False)
    assert (east.phase, party.tournament.tables_left) == ("waiting", 0)


def test_stopping_early_plays_out_the_hand_that_has_begun(party, east):
    mei = east.guest("Mei", 1)
    party.signal(hands=10)
    play(mei, banker=20)
    mei.bet(banker=20)
    for _ in range(2):
        party.host(tournaments.stop_tournament, party.night)
    assert (hands_left(east), party.tournament.finished) == (1, False)
    late = east.guest("Lee", 2)
    assert late.chips == 95
    play(mei, late, banker=20)
    assert party.tournament.finished
    assert party.podium == [(1, "Mei", 38), (2, "Lee", 14)]


def test_a_tournament_stopped_before_a_table_began_it_takes_nobodys_chips(party, east):
    mei = east.guest("Mei", 1)
    mei.bet(banker=100)
    party.signal()
    party.host(tournaments.stop_tournament, party.night)
    mei.ready()
    assert (east.phase, mei.chips, party.podium) == ("waiting", 1095, [])
    party.host(tournaments.end_tournament, party.night)
    assert east.phase == "betting"


def test_a_tournament_that_cannot_be_fair_is_refused(party, east, west):
    def refusal(hands=3, stack=100):
        return party.host_is_refused(tournaments.start_tournament, party.night, hands, stack)

    assert "Nobody is seated" in refusal()
    for action in (tournaments.stop_tournament, tournaments.end_tournament):
        assert "no tournament" in party.host_is_refused(action, party.night)
    east.guest("Mei", 1)
    assert refusal(hands=0) == refusal(hands=501) == "A tournament has 1 to 500 hands."
    assert "from 5 to" in refusal(stack=4)
    west.change(side_bets=["big"])
    assert "same limits" in refusal()
    east.change(side_bets=["big"])
    party.signal()
    assert "must be ended" in refusal()
    assert "End the tournament" in party.host_is_refused(nights.add_table, party.night, {})
    with pytest.raises(ValidationError, match="same limits"):
        east.change(maximum=1000)
    east.change(betting_seconds=10)


def test_an_earlier_hand_is_not_reversed_while_stacks_must_stay_equal(party, east):
    mei = east.guest("Mei", 1)
    play(mei, player=50)
    party.signal(hands=1)
    with pytest.raises(ValidationError, match="from before the tournament"):
        chips.reverse(east.order(), Hand.objects.get())
    assert mei.chips == 100
    play(mei, banker=20)
    chips.reverse(east.order(), Hand.objects.get(number=1))
    assert mei.chips == 169


def test_stopping_before_anyone_has_bet_deals_no_further_hand(party, east):
    mei = east.guest("Mei", 1)
    party.signal()
    party.host(tournaments.stop_tournament, party.night)
    assert (east.phase, east.snapshot["closes_at"], mei.chips) == ("waiting", None, 100)
    assert party.tournament.finished


def test_a_latecomer_is_not_seated_where_no_hands_are_left(party, east, west):
    east.guest("Mei", 1)
    party.signal()
    assert west.guest("Lee").refused("sit", seat=1) == "one_entry"


def test_guests_hear_that_fresh_stacks_are_back_where_the_tournament_never_began(party, east):
    east.guest("Mei", 1).bet(banker=10)
    party.signal()
    party.host(tournaments.stop_tournament, party.night)
    assert not east.all("table")[-1]["table"]["fresh_stacks"]
    party.host(tournaments.end_tournament, party.night)
    assert east.all("table")[-1]["table"] == east.snapshot["table"]
    assert east.snapshot["table"]["fresh_stacks"]


def test_a_latecomer_pays_for_hands_dealt_after_the_clock_was_set_back(party, east):
    mei = east.guest("Mei", 1)
    party.signal(hands=3)
    east.now -= timedelta(hours=1)
    play(mei, banker=20)
    assert east.guest("Lee", 2).chips == 95


def test_the_audit_allows_for_chips_taken_after_the_clock_was_set_back(party, east):
    mei = east.guest("Mei", 1)
    party.signal(hands=1)
    east.now -= timedelta(hours=1)
    party.host(chips.give, mei.stack, -9800)
    mei.ready()
    assert (mei.chips, list(audit.faults())) == (0, [])


def test_a_table_that_is_done_says_what_is_left_of_its_shoe(party, east):
    mei = east.guest("Mei", 1)
    party.signal(hands=1)
    play(mei, banker=20)
    assert east.all("waiting")[-1]["supply"] == east.snapshot["supply"]
