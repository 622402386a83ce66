import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.books import audit
from table.models import Guest, Round, Stack, Table
from table.play.house import guests
from table.play.lobby import listing, play_now
from table.play.pit import chips, floor
from table.play.refusals import Banned, NoTable
from table.rules.seats import SEATS
from tests.rig.felt import BANKER_WINS
from tests.rig.lobby import Lobby
from tests.rig.party import Party

ITS_OWN = {"id", "slug", "name", "code", "guest_opened"}


@pytest.fixture
def lobby():
    return Lobby()


def house(felt):
    return [seat for seat, entry in felt.seats.items() if entry["house"]]


def test_the_lowest_minimum_comes_first_and_then_the_most_people(lobby):
    lobby.table(minimum=10).seat(1, 2, 3)
    lobby.table().guest(seat=1).do("company", on=True)
    busiest = lobby.table()
    busiest.seat(1, 2)
    lobby.table()
    assert lobby.play().felt is busiest


def at_fault(lobby):
    Round.objects.filter(pk=lobby.table(minimum=1).pk).update(fault="KeyError")


def paused(lobby):
    felt = lobby.table(minimum=1)
    felt.host(floor.pause, felt.pk)


def closing(lobby):
    felt = lobby.table(minimum=1)
    felt.guest(seat=1).bet(banker=5)
    felt.change(closed=True)


UNSUITABLE = {
    "unlisted": lambda lobby: lobby.table(minimum=1, listed=False),
    "locked": lambda lobby: lobby.table(minimum=1, locked=True),
    "closed": lambda lobby: lobby.table(minimum=1).change(closed=True),
    "closing": closing,
    "paused": paused,
    "at fault": at_fault,
    "a rehearsal": lambda lobby: lobby.table(BANKER_WINS, minimum=1),
    "in a night": lambda lobby: Party(minimum=1),
}


@pytest.mark.parametrize("kind", UNSUITABLE)
def test_a_table_that_is_not_open_to_all_is_neither_picked_nor_copied(lobby, kind):
    UNSUITABLE[kind](lobby)
    row = lobby.play().felt.row
    assert (row.guest_opened, row.minimum, row.locked, row.listed) == (True, 5, False, True)


def test_arrivals_take_the_best_free_seats_and_house_guests_give_way_to_all_ten(lobby):
    felt = lobby.table()
    seats = [lobby.play().seat for _ in SEATS]
    assert (seats[:3], sorted(seats), house(felt)) == ([6, 7, 8], list(SEATS), [])
    assert Table.objects.count() == 1


def test_a_guest_is_away_until_their_page_opens_and_loses_the_seat_if_it_never_does(lobby):
    felt = lobby.table()
    mei, ana = lobby.play(), lobby.play()
    assert (felt.seats[6]["away"], felt.seats[6]["expected"]) == (True, False)
    mei.come()
    felt.wait(300)
    assert (felt.seats[6]["away"], ana.seat) == (False, None)


@pytest.mark.parametrize("new", [False, True])
def test_a_lone_guest_gets_company_and_the_shoe_and_can_bet_at_once(lobby, new):
    if not new:
        lobby.table()
    mei = lobby.play().come()
    felt = mei.felt
    assert (len(house(felt)), felt.holder, felt.phase) == (4, mei.seat, "betting")
    mei.bet(player=5)
    mei.ready()
    assert felt.until("squeeze", tag=mei.tag)["hand"] == 1


def test_no_company_comes_where_it_is_forbidden_or_a_person_is_there(lobby):
    forbidden = lobby.table(company_allowed=False)
    assert house(lobby.play().felt) == []
    forbidden.change(closed=True)
    lobby.table().guest(seat=1)
    assert house(lobby.play().felt) == []


def test_a_seat_whose_guest_is_away_is_no_company(lobby):
    lobby.table().guest(seat=1).vanish()
    assert house(lobby.play().felt)


@pytest.mark.parametrize("settings", [{}, {"locked": True}, {"minimum": 100}])
def test_whoever_sits_at_a_lobby_table_gets_it_and_nothing_changes(lobby, settings):
    lobby.table().seat(1, 2)
    own = lobby.table()
    mei = own.guest(seat=1)
    own.change(**settings)
    with CaptureQueriesContext(connection) as queries:
        placing = lobby.place(mei.guest)
    assert (placing, len(queries)) == ((own.row, True), 1)


def test_a_seat_at_an_unlisted_table_is_not_one_in_the_lobby(lobby):
    mei = lobby.table(listed=False).guest(seat=1)
    listed = lobby.table()
    assert lobby.play(mei.guest).felt is listed


def test_a_guest_who_was_leaving_stays(lobby):
    lobby.table(minimum=1)
    felt = lobby.table()
    mei = felt.guest(seat=1)
    mei.bet(banker=5)
    mei.ready()
    mei.do("leave")
    assert lobby.play(mei.guest).felt is felt
    felt.until("result")
    assert mei.seat == 1


def test_a_second_tap_that_came_before_the_first_was_seated_finds_that_seat(lobby, monkeypatch):
    first = lobby.table()
    first.seat(*SEATS[1:])
    mei = lobby.play()
    monkeypatch.setattr(play_now, "_table_of", lambda guest: None)
    assert lobby.play(mei.guest).felt is first
    assert (Table.objects.count(), mei.guest.stacks.count()) == (1, 1)


def test_with_every_table_full_one_opens_like_the_one_that_would_have_been_picked(lobby):
    lobby.table(minimum=50).seat(*SEATS)
    model = lobby.table(
        **{"minimum": 7, "maximum": 70, "stack": 77, "fresh_stacks": False, "pace": 0.5},
        **{"side_bets": ["big"], "commission_boxes": True, "betting_seconds": 9},
        **{"squeeze": "largest", "company_allowed": False},
    )
    model.seat(*SEATS)
    mei = lobby.play()
    stored = Table.objects.values()
    new, old = (stored.get(pk=felt.pk) for felt in (mei.felt, model))
    assert {name for name in new if new[name] != old[name]} == ITS_OWN
    assert (new["name"], mei.chips) == ("Salon 2", 77)


def test_a_crowd_fills_each_new_table_before_the_next_opens_and_the_audit_agrees(lobby):
    lobby.table().seat(*SEATS)
    arrivals = [lobby.play() for _ in range(21)]
    names = [guest.felt.row.name for guest in arrivals]
    assert names == ["Salon 2"] * 10 + ["Salon 3"] * 10 + ["Salon 4"]
    last = arrivals[-1].come()
    last.bet(banker=5)
    last.felt.play(last)
    assert list(audit.faults()) == []


def test_a_name_is_unique_among_open_tables_and_an_address_for_ever(lobby):
    first = lobby.play().felt
    assert first.row.name == "Salon 1"
    first.change(locked=True, name="SALON 2")
    third = lobby.play().felt
    third.change(closed=True)
    again = lobby.play().felt
    assert (third.row.name, again.row.name) == ("Salon 3", "Salon 3")
    assert again.row.slug != third.row.slug


def test_a_seat_that_house_guests_cannot_give_up_yet_is_left_to_the_queue(lobby):
    felt = lobby.table()
    people = felt.seat(1, 2, 6, 7, 8)
    people[0].do("company", on=True)
    for guest in people:
        guest.ready()
    assert lobby.play().felt is felt
    waiting = felt.guest("Ana")
    waiting.do("queue", on=True)
    assert lobby.play().felt is not felt
    felt.until("result")
    assert waiting.seat


@pytest.mark.parametrize("fresh_stacks", [True, False])
def test_a_table_where_the_guest_could_never_bet_comes_last(lobby, fresh_stacks):
    cheap, dear = lobby.table(fresh_stacks=fresh_stacks), lobby.table(minimum=10)
    mei = cheap.guest(seat=1)
    cheap.host(chips.give, mei.stack, -99_501)
    mei.do("leave")
    there = lobby.play(mei.guest)
    assert there.felt is (cheap if fresh_stacks else dear)
    there.come().do("leave")
    dear.change(closed=True)
    assert (lobby.play(mei.guest).felt, mei.chips) == (cheap, 4.99)


def test_beyond_the_limit_the_best_table_is_given_to_watch_and_closed_ones_do_not_count(lobby):
    lobby.most_tables = 1
    lobby.table(locked=True, minimum=1)
    main = lobby.table()
    main.seat(*SEATS)
    (salon,) = {lobby.play().felt for _ in SEATS}
    assert lobby.place() == (main.row, False)
    salon.change(closed=True)
    assert lobby.place().seated


def test_at_a_limit_of_none_any_listed_table_is_watched_and_without_one_it_is_refused(lobby):
    lobby.most_tables = 0
    with pytest.raises(NoTable):
        lobby.place()
    locked = lobby.table(locked=True)
    assert lobby.place() == (locked.row, False)
    assert not Stack.objects.exists()


@pytest.mark.parametrize(
    "meanwhile",
    [lambda felt: felt.seat(*SEATS), lambda felt: felt.change(locked=True)],
    ids=["fills", "is locked"],
)
def test_a_table_that_changes_after_it_was_chosen_is_passed_over(lobby, monkeypatch, meanwhile):
    best, next_best = lobby.table(), lobby.table(minimum=10)
    survey, mei = listing.survey, guests.welcome("Mei")[0]
    stale = survey(mei)
    meanwhile(best)
    monkeypatch.setattr(listing, "survey", lambda *a: survey(*a) if a[1:] else stale)
    assert lobby.play(mei).felt is next_best


def test_a_guest_who_is_banned_on_the_way_gets_no_seat_and_opens_no_table(lobby):
    mei = guests.welcome("Mei")[0]
    Guest.objects.update(banned=True)
    with pytest.raises(Banned):
        lobby.place(mei)
    assert not Table.objects.exists()


@pytest.mark.parametrize("locked", [False, True], ids=["sitting", "opening"])
def test_it_takes_as_many_queries_with_many_tables_as_with_one(lobby, locked):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            row = lobby.place().table
        Table.objects.filter(pk=row.pk).update(locked=True)
        return len([one for one in captured if not one["sql"].startswith("PREPARE")])

    queries()
    lobby.table(locked=locked)
    with_few = queries()
    for _ in range(20):
        lobby.table(locked=locked)
    assert queries() == with_few
