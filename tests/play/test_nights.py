import pytest
from django.db import connection

from table.books import audit
from table.models import Action, Entry, Hand, Night, Table
from table.play.house import guests
from table.play.nights import night_seats
from table.play.pit import chips, nights
from tests.rig.felt import BANKER_WINS, Felt
from tests.rig.party import Party


@pytest.fixture
def party():
    return Party(BANKER_WINS * 4)


def arrive(party, count=1):
    """The table that each of so many new guests is sent to."""
    newcomers = [guests.welcome("Guest")[0] for _ in range(count)]
    return [night_seats.seat_arrival(party.night, guest, party.clock) for guest in newcomers]


@pytest.mark.parametrize(("heads", "tables"), [(1, 1), (10, 1), (11, 2), (25, 3)])
def test_a_night_opens_enough_tables_on_the_same_settings(heads, tables):
    night = Felt().host(nights.start_night, " Friday ", heads, {"minimum": 25, "stack": 500})
    assert (night.name, night.slug, night.stack) == ("Friday", "friday", 500)
    assert [(row.slug, row.minimum, row.round.phase) for row in night.tables.all()] == [
        (f"friday-{number + 1}", 25, "betting") for number in range(tables)
    ]
    assert night.actions.count() == 1 + tables


def test_nights_of_one_name_or_of_no_latin_letters_get_addresses_of_their_own():
    pit = Felt()
    started = [pit.host(nights.start_night, name, 1, {}) for name in ("Eve", "Eve", "除夕")]
    assert [night.slug for night in started] == ["eve", "eve2", "night"]


@pytest.mark.parametrize(
    ("name", "heads", "settings"),
    [("Eve", 0, {}), ("Eve", 501, {}), (" ", 5, {}), ("x" * 61, 5, {}), ("Eve", 5, {"stack": 1})],
)
def test_a_night_that_cannot_work_leaves_nothing_behind(name, heads, settings):
    assert Felt().host_is_refused(nights.start_night, name, heads, settings)
    assert not Night.objects.exists()


def test_a_night_or_a_table_asked_for_twice_is_opened_once():
    pit = Felt()
    first, second = pit.order(), pit.order()
    night = pit.host(nights.start_night, "Eve", 5, {}, order=first)
    assert "already" in pit.host_is_refused(nights.start_night, "Eve", 5, {}, order=first)
    assert pit.host(nights.add_table, night, {}, order=second).slug == "eve-2"
    assert "already" in pit.host_is_refused(nights.add_table, night, {}, order=second)


def test_one_stack_goes_from_table_to_table_and_no_table_gives_another(party):
    east, west = party.felts
    mei = east.guest("Mei", 1)
    mei.bet(banker=100)
    east.play(mei)
    mei.bet(player=50)
    there = mei.at(west)
    assert there.you.items() >= {"stack": 104_500, "net": 9500, "elsewhere": east.row.slug}.items()
    there.do("sit", seat=7)
    assert east.decide().you[mei.tag].seat is None
    assert east.all("seat", guest=None, reason="elsewhere")
    assert (mei.chips, there.chips, party.purse(mei)) == (0, 1095, 0)
    there.do("leave")
    assert (there.chips, party.purse(mei), mei.you["stack"]) == (0, 1095, 109_500)
    mei.do("sit", seat=2)
    assert (mei.chips, Entry.objects.filter(kind="first_stack").count()) == (1095, 1)
    assert list(audit.faults()) == []


def test_a_guest_who_lost_everything_gets_no_stack_by_changing_tables():
    east, west = Party(BANKER_WINS * 2, stack=50, fresh_stacks=False).felts
    mei = east.guest("Mei", 1)
    mei.bet(player=50)
    east.play(mei)
    there = mei.at(west)
    there.do("sit", seat=1)
    assert there.chips == 0


def test_a_move_that_is_refused_leaves_the_guest_where_they_were(party):
    east, west = party.felts
    mei, _ = east.guest("Mei", 1), west.guest("Ana", 2)
    there = mei.at(west)
    mei.bet(banker=100)
    assert there.refused("sit", seat=2) == "seat_taken"
    assert there.refused("queue", on=True) == "seated_elsewhere"
    mei.ready()
    assert there.refused("sit", seat=1) == "seated_elsewhere"
    assert "at Table 1" in there.ask("sit", seat=1).sentence()
    assert (east.seats[1]["bets"], east.seats[1]["leaving"]) == ({"banker": 10_000}, False)
    east.until("result")
    there.do("sit", seat=1)
    assert there.chips == 1095


def test_gifts_and_reversals_follow_the_stack_to_another_table_or_the_purse(party):
    east, west = party.felts
    mei = east.guest("Mei", 1)
    mei.bet(banker=100)
    east.play(mei)
    there = mei.at(west)
    there.do("sit", seat=1)
    party.decide()
    party.host(chips.reverse, Hand.objects.get())
    assert (there.chips, mei.chips, party.standings) == (1000, 0, [(1, "Mei", 0)])
    there.do("leave")
    party.host(chips.give, mei.stack, -30_000)
    assert (party.purse(mei), mei.chips) == (700, 0)
    assert [felt.report.you[mei.tag].stack for felt in party.felts] == [70_000] * 2
    assert "has 700 chips" in party.host_is_refused(chips.give, there.stack, -70_100)
    assert (Action.objects.count(), list(audit.faults())) == (2, [])


def test_standings_are_net_results_across_tables_without_stacks_gifts_or_house_guests():
    party = Party(BANKER_WINS * 4, stack=100)
    east, west = party.felts
    mei, ana, jun = east.guest("Mei", 1), east.guest("Ana", 2), west.guest("Jun", 1)
    mei.do("company", on=True)
    mei.bet(banker=20)
    ana.bet(player=100)
    east.play(mei, ana)
    ana.do("fresh_stack")
    party.host(chips.give, ana.stack, 900_000)
    there = mei.at(west)
    there.do("sit", seat=2)
    there.bet(banker=20)
    jun.bet(banker=40)
    west.play(there, jun)
    assert party.standings == [(1, "Mei", 38), (1, "Jun", 38), (3, "Ana", -100)]


def test_arrivals_are_kept_in_company_then_spread_and_at_last_watch():
    party = Party()
    east, west = (felt.row for felt in party.felts)
    assert arrive(party, 12) == [east] * 6 + [west] * 6
    assert arrive(party, 8) == [east, west] * 4
    assert arrive(party) == [east]
    assert party.night.purses.count() == 20


def test_an_arrival_is_away_until_their_page_opens_and_arriving_twice_is_one_seat(party):
    east, west = party.felts
    guest, _ = guests.welcome("Mei")
    assert night_seats.seat_arrival(party.night, guest, party.clock) == east.row
    west.seat(1, 2, 3)
    assert night_seats.seat_arrival(party.night, guest, party.clock) == east.row
    assert [entry["away"] for entry in east.seats.values()] == [True]
    east.decide()
    east.wait(300)
    assert (east.seats, party.night.purses.get(guest=guest).chips) == ({}, 100_000)


def test_a_guest_whose_other_tab_is_seated_meanwhile_is_not_taken_for_their_own_namesake(party):
    guest, seated = guests.welcome("Mei")[0], []

    def after_the_first_query(execute, *query):
        result = execute(*query)
        if not seated:
            seated.append(guest)
            night_seats.seat_arrival(party.night, guest, party.clock)
        return result

    with connection.execute_wrapper(after_the_first_query):
        assert night_seats.table_to_claim_at(party.night, guest) is None
    assert night_seats.table_of(party.night, guest) == party.felts[0].row


def test_arrivals_pass_over_locked_and_closed_tables():
    party = Party(tables=3)
    locked, closed, open_ = party.felts
    locked.change(locked=True)
    closed.change(closed=True)
    assert arrive(party) == [open_.row]
    open_.change(closed=True)
    assert (arrive(party), locked.seats) == ([locked.row], {})
    locked.change(closed=True)
    assert arrive(party) == [None]
    assert not Table.objects.filter(stacks__chips__gt=0).exists()
