"""Banker wins every hand and pays even money, so a bet on Banker is won and one on Player lost."""

import pytest

from table.books import audit, standings
from table.models import Guess, Stack
from table.play.house import guests
from table.play.nights import night_queue, night_seats
from table.play.pit import chips, finals, floor, nights, people, tournaments
from table.rules.amounts import CHIP
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS, plain
from tests.rig.party import Party, hand


def gain(results):
    """One hand, in which each guest wins or loses so many chips."""
    hand({who: {"banker" if net > 0 else "player": abs(net)} for who, net in results.items()})


class Four(Party):
    """Mei and Ana sit east and Jun and Bo west. They came in that order."""

    def __init__(self, cards=BANKER_WINS * 12, **settings):
        super().__init__(cards, pace=0, game="no_commission", **settings)
        self.east, self.west, *_ = self.felts
        self.mei, self.ana = self.east.guest("Mei", 1), self.east.guest("Ana", 2)
        self.jun, self.bo = self.west.guest("Jun", 1), self.west.guest("Bo", 2)

    def qualify(self, seats=2, final_hands=2):
        """Mei, Jun, Ana, Bo."""
        self.signal(hands=1, final=(seats, final_hands))
        gain({self.mei: 40, self.ana: 20})
        gain({self.jun: 30, self.bo: -10})
        return self

    def start_final(self):
        """Returns its table."""
        final = self.host(finals.start_final, self.night)
        return next(felt for felt in self.felts if felt.pk == final.final_table_id)

    def arrive(self, guest):
        """By the night's link. Returns the table that they are sent to."""
        row = night_seats.seat_arrival(self.night, guest, self.clock, self.chance)
        self.decide()
        return next(felt for felt in self.felts if felt.pk == row.pk)

    @property
    def places(self):
        rows = standings.of_tournament(self.tournament)
        assert [row.place for row in rows] == [*range(1, len(rows) + 1)]
        return [(row.name, row.chips / CHIP) for row in rows]

    @property
    def names(self):
        return [name for name, _ in self.places]

    @property
    def progress(self):
        told = self.board.tournament
        return told.round, told.final_table, told.finished


def qualified():
    return Four().qualify()


def in_the_final():
    party = qualified()
    assert party.start_final() is party.east
    party.left_open, party.jun = party.jun, party.jun.at(party.east)
    return party


@pytest.fixture(autouse=True)
def honest_books(_database):
    yield
    assert list(audit.faults()) == []
    seated = list(Stack.objects.exclude(seat=None).values_list("guest", flat=True))
    assert len(seated) == len(set(seated))


@pytest.fixture
def party(scene):
    return scene(Four)


@pytest.fixture
def interval(scene):
    return scene(qualified)


@pytest.fixture
def final(scene):
    return scene(in_the_final)


def stacks(felt):
    return {seat["name"]: seat["stack"] / CHIP for seat in felt.seats.values()}


def test_the_best_are_moved_to_one_table_with_equal_stacks_once_every_table_is_done(party):
    east, west, night = party.east, party.west, party.night
    assert "no tournament" in party.host_is_refused(finals.start_final, night)
    party.signal(hands=1, final=(2, 2))
    gain({party.mei: 40, party.ana: 20})
    assert "still have hands" in party.host_is_refused(finals.start_final, night)
    gain({party.jun: 30, party.bo: -10})
    assert party.places == [("Mei", 140), ("Jun", 130), ("Ana", 120), ("Bo", 90)]
    assert party.progress == ("qualifying", None, False)
    assert "yet to be played" in party.host_is_refused(tournaments.end_tournament, night)

    assert party.start_final() is east
    assert (stacks(east), stacks(west)) == ({"Mei": 100, "Jun": 100}, {"Bo": 90})
    assert (east.phase, west.phase, party.purse(party.ana)) == ("betting", "waiting", 120)
    for felt in party.felts:
        told = felt.all("tournament")[-1]["tournament"]
        assert (told, told["final_table"]) == (felt.snapshot["tournament"], east.row.slug)
    assert party.jun.you["elsewhere"] == east.row.slug
    for action in (finals.start_final, finals.skip_final):
        assert "already begun" in party.host_is_refused(action, night)

    jun = party.jun.at(east)
    for _ in range(2):
        assert party.progress == ("final", east.row.slug, False)
        assert "still have hands" in party.host_is_refused(tournaments.end_tournament, night)
        gain({party.mei: -50, jun: -5})
    assert party.progress == ("final", east.row.slug, True)
    assert party.places == [("Jun", 90), ("Mei", 0), ("Ana", 120), ("Bo", 90)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"final": (1, 5)}, "2 to 10 seats"),
        ({"final": (11, 5)}, "2 to 10 seats"),
        ({"final": (2, 0)}, "A final has 1 to 500"),
        ({"final": (2, 501)}, "A final has 1 to 500"),
        ({"secret_hands": -1}, "Secret hands"),
        ({"secret_hands": 501}, "Secret hands"),
    ],
)
def test_rounds_that_cannot_be_played_are_refused(party, options, cause):
    assert cause in party.host_is_refused(lambda _: party.signal(**options))


def test_without_a_final_equals_share_a_place_and_tables_say_nothing_new(party):
    party.signal(hands=1)
    assert party.east.snapshot["tournament"] == {"hands": 1, "hands_left": 1}
    gain({party.mei: 20, party.ana: 20})
    gain({party.jun: 20, party.bo: -10})
    assert [place for place, *_ in party.podium] == [1, 1, 1, 4]
    assert party.progress == ("qualifying", None, True)
    assert not {"chips", "finalist"} & {*plain(party.board.rows[0])}
    for action in (finals.start_final, finals.skip_final):
        assert "has no final" in party.host_is_refused(action, party.night)


def test_a_tie_on_the_line_goes_to_whoever_was_ahead_a_hand_earlier_and_then_came_first(party):
    party.signal(hands=2, final=(2, 1))
    assert party.names == ["Mei", "Ana", "Jun", "Bo"]
    for east, west in (((10, 20), (20, 25)), ((20, 10), (10, 5))):
        gain(dict(zip((party.mei, party.ana), east, strict=True)))
        gain(dict(zip((party.jun, party.bo), west, strict=True)))
    assert party.places == [("Bo", 130), ("Ana", 130), ("Jun", 130), ("Mei", 130)]
    assert stacks(party.start_final()).keys() == {"Bo", "Ana"}


@pytest.mark.parametrize(
    ("meis", "juns", "champion"), [((10, 20), (20, 10), "Jun"), ((10, 20), (10, 20), "Mei")]
)
def test_a_tie_in_the_final_goes_back_through_both_rounds(final, meis, juns, champion):
    for mine, his in zip(meis, juns, strict=True):
        gain({final.mei: mine, final.jun: his})
    assert final.places[0] == (champion, 130)
    assert [(step.place, step.count) for step in final.board.podium] == [(1, 1), (2, 1), (3, 1)]


def test_whoever_sat_first_came_first_though_they_were_named_later(party):
    early, late = party.west.guest("Early"), party.east.guest("Late")
    late.do("sit", seat=5)
    early.do("sit", seat=5)
    party.signal(final=(2, 1))
    assert party.names[-2:] == ["Late", "Early"]


def test_a_latecomer_has_paid_hand_by_hand_and_can_qualify(party):
    party.signal(hands=3, final=(2, 1))
    for first in ({party.mei: -5, party.ana: -10}, {party.mei: -10, party.ana: -5}):
        gain(first)
    late = party.east.guest("Late", 3)
    gain({party.mei: 20, party.ana: 20, late: 15})
    party.host(tournaments.stop_tournament, party.night)
    assert party.places[:3] == [("Late", 105), ("Mei", 105), ("Ana", 105)]
    assert stacks(party.start_final()) == {"Mei": 100, "Late": 100}


def test_a_qualifier_who_has_left_is_seated_and_the_final_goes_on_without_them(interval):
    interval.jun.do("leave")
    interval.jun.drop()
    east = interval.start_final()
    assert {seat["name"]: seat["away"] for seat in east.seats.values()} == {
        "Mei": False,
        "Jun": True,
    }
    for _ in range(2):
        gain({interval.mei: 10})
    assert interval.places[:2] == [("Mei", 120), ("Jun", 90)]


def test_a_final_to_which_nobody_comes_still_ends(interval):
    interval.mei.drop()
    east = interval.start_final()
    while east.phase != "waiting":
        east.step()
    assert (interval.tournament.finished, interval.names[:2]) == (True, ["Mei", "Jun"])


def test_leaving_the_final_forfeits_its_hands_and_there_is_no_way_back(final):
    final.mei.do("leave")
    assert final.mei.refused("sit", seat=1) == "one_entry"
    assert final.places[:3] == [("Jun", 100), ("Mei", 90), ("Ana", 120)]
    final.jun.do("leave")
    final.east.until("waiting")
    assert (final.tournament.finished, final.names[0]) == (True, "Mei")


def test_a_finalist_cannot_be_drawn_away_by_the_page_that_they_left_open(final):
    assert final.left_open.refused("sit", seat=1) == "seated_elsewhere"
    assert final.arrive(final.jun.guest) is final.east


def test_a_gift_counts_in_neither_round(party):
    party.signal(hands=1, final=(2, 1))
    party.host(chips.give, party.bo.stack, 500 * CHIP)
    gain({party.mei: 40, party.ana: 20})
    gain({party.jun: 5, party.bo: 10})
    assert party.places == [("Mei", 140), ("Ana", 120), ("Bo", 110), ("Jun", 105)]
    party.start_final()
    party.host(chips.give, party.ana.stack, 500 * CHIP)
    gain({party.mei: 10, party.ana: 5})
    assert (party.ana.chips, party.places[:2]) == (605, [("Mei", 110), ("Ana", 105)])


def test_a_reversal_changes_who_qualifies_but_not_once_the_final_has_begun(interval):
    interval.host(chips.reverse, interval.west.row.hands.get())
    assert stacks(interval.start_final()).keys() == {"Mei", "Ana"}
    assert "after the podium" in interval.host_is_refused(
        chips.reverse, interval.east.row.hands.get()
    )


def test_the_next_in_line_replaces_a_finalist_who_keeps_their_place_among_the_rest(interval):
    night, replace = interval.night, finals.replace_finalist
    assert "not in the" in interval.host_is_refused(replace, night, guests.welcome("Cy")[0])
    for guest in (interval.mei, interval.jun):
        interval.host(replace, night, guest.guest)
    interval.host(replace, night, interval.jun.guest, replaced=False)
    assert stacks(interval.start_final()).keys() == {"Jun", "Ana"}
    assert interval.places == [("Jun", 100), ("Ana", 100), ("Mei", 140), ("Bo", 90)]
    assert "already begun" in interval.host_is_refused(replace, night, interval.jun.guest)


def test_with_everyone_replaced_the_final_can_only_be_skipped(interval):
    for guest in (interval.mei, interval.ana, interval.jun, interval.bo):
        interval.host(finals.replace_finalist, interval.night, guest.guest)
    assert "Skip it" in interval.host_is_refused(finals.start_final, interval.night)
    interval.host(finals.skip_final, interval.night)
    assert (interval.tournament.finished, interval.podium[0]) == (True, (1, "Mei", 40))


@pytest.mark.parametrize("action", [people.ban, people.erase])
def test_a_guest_who_is_no_longer_ranked_has_no_seat_in_it(interval, action):
    interval.host(action, interval.mei.guest)
    assert stacks(interval.start_final()).keys() == {"Jun", "Ana"}


def test_a_final_that_is_skipped_in_mid_round_leaves_shared_places(party):
    party.signal(hands=2, final=(2, 1))
    gain({party.mei: 10, party.ana: 20})
    party.host(finals.skip_final, party.night)
    assert party.west.all("tournament")[-1]["tournament"] == {"hands": 2, "hands_left": 2}
    gain({party.mei: 20, party.ana: 10})
    party.host(tournaments.stop_tournament, party.night)
    assert [place for place, *_ in party.podium] == [1, 1, 3, 3]
    assert party.tournament.finished


def test_stopping_ends_only_the_present_round(party):
    party.signal(hands=9, final=(2, 9))
    party.bo.bet(banker=10)
    party.host(tournaments.stop_tournament, party.night)
    assert "still have hands" in party.host_is_refused(finals.start_final, party.night)
    gain({party.bo: 10, party.jun: 5})
    assert party.progress == ("qualifying", None, False)
    assert party.start_final() is party.west
    gain({party.bo: 5, party.jun: 10})
    party.host(tournaments.stop_tournament, party.night)
    assert (party.tournament.finished, party.names) == (True, ["Jun", "Bo", "Mei", "Ana"])


def test_it_can_start_while_the_last_hand_is_still_being_paid(party):
    east = party.east
    east.change(pace=1)
    party.signal(hands=1, final=(2, 1))
    gain({party.jun: 30, party.bo: -10})
    gain({party.mei: 40, party.ana: 20})
    east.reach("finish")
    assert party.start_final() is east
    assert (east.phase, stacks(east)) == ("paying", {"Mei": 100, "Jun": 100})
    jun = party.jun.at(east)
    east.play()
    assert east.snapshot["tournament"]["hands_left"] == 1
    gain({party.mei: 5, jun: 10})
    east.until("result")
    assert (party.tournament.finished, party.places[:2]) == (True, [("Jun", 110), ("Mei", 105)])


@pytest.mark.parametrize("step", ["offer_cut", "cut", "burned"])
def test_it_can_start_during_a_shuffle_whose_cutter_is_stood_up(party, step):
    east = party.east
    east.change(pace=1)
    party.signal(hands=1, final=(2, 1))
    gain({party.jun: 30, party.bo: -10})
    gain({party.mei: 5, party.ana: 40})
    party.host(floor.new_shoe, east.pk)
    east.reach(step)
    assert party.start_final() is east
    east.until("betting")
    assert stacks(east) == {"Ana": 100, "Jun": 100}
    east.until("result")
    assert party.tournament.finished


def test_a_lock_keeps_no_finalist_out(interval):
    interval.host(nights.change_tables, interval.night, {"locked": True})
    assert stacks(interval.start_final()).keys() == {"Mei", "Jun"}


def test_in_a_paused_night_it_is_seated_and_waits(interval):
    interval.host(nights.pause, interval.night)
    east = interval.start_final()
    assert (stacks(east), east.report.wake_at) == ({"Mei": 100, "Jun": 100}, None)
    interval.host(nights.resume, interval.night)
    assert east.snapshot["closes_at"]


def test_a_table_that_is_paused_by_itself_is_not_chosen(interval):
    interval.host(floor.pause, interval.east.pk)
    assert interval.start_final() is interval.west


def test_finalists_of_a_closed_table_are_seated_at_one_that_was_empty():
    party = Four(tables=3).qualify()
    for felt in (party.east, party.west):
        felt.change(closed=True)
    venue = party.start_final()
    assert (venue, stacks(venue)) == (party.felts[2], {"Mei": 100, "Jun": 100})
    for _ in range(2):
        gain({party.jun.at(venue): 10})
    assert party.places[0] == ("Jun", 120)


def test_a_night_that_closes_before_its_final_goes_by_the_qualifying_round(interval):
    interval.host(nights.close, interval.night)
    assert "is over" in interval.host_is_refused(finals.start_final, interval.night)
    interval.host(tournaments.end_tournament, interval.night)
    assert [row.name for row in interval.board.champions.guests] == ["Mei"]


def test_closing_the_final_table_finishes_it(final):
    final.east.change(closed=True)
    gain({final.mei: 5, final.jun: 10})
    assert (final.tournament.finished, final.places[:2]) == (True, [("Jun", 110), ("Mei", 105)])


def test_with_fewer_contestants_than_seats_all_play_it(party):
    venue = party.qualify(seats=10).start_final()
    assert stacks(venue) == dict.fromkeys(["Mei", "Ana", "Jun", "Bo"], 100)


def test_ten_finalists_fill_a_table_that_was_full_of_others(party):
    party.east.seat(*SEATS[2:])
    party.west.seat(*SEATS[2:])
    party.signal(hands=1, final=(10, 1))
    party.host(tournaments.stop_tournament, party.night)
    first_ten = {row.tag for row in standings.of_tournament(party.tournament)[:10]}
    assert {seat["tag"] for seat in party.start_final().seats.values()} == first_ten


def test_its_stack_must_cover_a_minimum_that_was_raised_for_it(interval):
    interval.host(nights.change_tables, interval.night, {"minimum": 200})
    assert "cannot cover" in interval.host_is_refused(finals.start_final, interval.night)
    interval.host(nights.change_tables, interval.night, {"minimum": 50})
    interval.start_final()
    gain({interval.mei: 50})
    assert interval.places[:2] == [("Mei", 150), ("Jun", 50)]


def test_a_finalist_in_a_queue_does_not_take_the_seat_that_another_finalist_leaves(party):
    party.qualify(seats=3)
    party.mei.do("leave")
    party.ana.do("leave")
    party.jun.do("leave")
    party.mei.do("sit", seat=1)
    party.jun.do("sit", seat=1)
    party.west.seat(*SEATS[2:])
    party.ana.at(party.west).do("queue", on=True)
    assert stacks(party.start_final()).keys() == {"Mei", "Jun", "Ana"}
    assert not {"Jun", "Ana"} & stacks(party.west).keys()


def test_it_waits_for_a_finalists_hand_at_a_table_that_was_reopened_for_open_play():
    party = Four(tables=3)
    (spare := party.felts[2]).change(closed=True)
    party.qualify()
    spare.change(closed=False)
    spare.change(pace=1)
    jun = party.jun.at(spare)
    jun.do("sit", seat=1)
    gain({jun: 10})
    assert "A finalist has a bet" in party.host_is_refused(finals.start_final, party.night)
    spare.play()
    assert (stacks(party.start_final()), stacks(spare)) == ({"Mei": 100, "Jun": 100}, {})


def test_nobody_else_gets_a_seat_at_the_final_table_or_a_place(final):
    east, cy = final.east, final.east.guest("Cy")
    for watcher in (cy, final.ana, final.bo.at(east)):
        assert watcher.refused("sit", seat=9) == "one_entry"
        assert watcher.refused("queue", on=True) == "one_entry"
        assert watcher.do("react", reaction="good_luck")
    assert final.arrive(cy.guest) is final.west
    assert "Cy" not in final.names


def test_no_queue_leads_to_the_final_table(interval):
    waiting = []
    for felt in interval.felts:
        felt.seat(*SEATS[2:])
        waiting += [felt.guest("Cy"), felt.guest("Di")]
        for guest in waiting[-2:]:
            guest.do("queue", on=True)
    east = interval.start_final()
    night_queue.serve(interval.night.pk, interval.clock, interval.chance)
    assert (stacks(east).keys(), east.round.queue) == ({"Mei", "Jun"}, [])
    assert interval.west.round.queue == [waiting[-1].tag]


def test_open_play_and_a_second_tournament_follow_it(final):
    for _ in range(2):
        gain({final.mei: 5, final.jun: 10})
    final.host(tournaments.end_tournament, final.night)
    assert [(felt.phase, felt.snapshot["tournament"]) for felt in final.felts] == [
        ("betting", None)
    ] * 2
    final.ana.do("sit", seat=2)
    assert stacks(final.east) == {"Mei": 110, "Ana": 120, "Jun": 120}
    first = final.tournament

    final.signal(hands=1, stack=50, final=(2, 1))
    assert final.progress == ("qualifying", None, False)
    gain({final.mei: -5, final.jun: -5, final.ana: 5})
    gain({final.bo: 10})
    gain({final.ana: 10, final.bo.at(final.start_final()): 5})
    assert final.places == [("Ana", 60), ("Bo", 55), ("Mei", 45), ("Jun", 45)]
    assert standings.of_tournament(first)[0].name == "Jun"


def test_the_gallery_guesses_once_each_in_the_first_half_and_stakes_nothing(final):
    mei, jun, ana, cy = final.mei, final.jun, final.ana, final.east.guest("Cy")
    assert mei.refused("guess", tag=jun.tag) == "not_possible"
    for tag in (ana.tag, 0, 2**70):
        assert ana.refused("guess", tag=tag) == "no_such_guest"
    for guesser, pick in ((ana, mei), (ana, jun), (cy, jun)):
        assert guesser.do("guess", tag=pick.tag) == []
    page = plain(final.board.page(0, 4, ana.tag))
    assert [row.get("backers") for row in page["rows"]] == [None, 2, None, None]
    assert (page["guess"]["name"], page["tournament"]["guessing"]) == ("Jun", True)
    gain({mei: 5, jun: 5})
    assert cy.refused("guess", tag=mei.tag) == "bets_closed"
    assert not final.board.tournament.guessing
    assert (Guess.objects.count(), final.purse(ana)) == (2, 120)


def test_a_guess_that_is_sent_again_changes_nothing(final):
    final.ana.do("guess", tag=final.mei.tag)
    before = final.board
    final.ana.do("guess", tag=final.mei.tag)
    assert (final.board.mark, final.board.revisions) == (before.mark, before.revisions)


def test_there_is_nothing_to_guess_before_the_final(interval):
    assert interval.ana.refused("guess", tag=interval.mei.tag) == "bets_closed"
