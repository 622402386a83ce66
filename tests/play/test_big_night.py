"""What a guest, a hand and a host's order cost in a small night and in a larger one."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.urls import reverse
from django.utils import translation

from table.leaderboard import board
from table.leaderboard.venues import Venue
from table.models import Guest, Round
from table.play.house import guests
from table.play.nights import night_queue, night_seats
from table.play.pit import tournaments
from table.rules.seats import SEATS
from table.views import lobby
from tests.rig.felt import BANKER_WINS, Felt
from tests.rig.party import Party

pytestmark = pytest.mark.django_db


@contextmanager
def effort():
    """The statements that are run, and the rows that are made into models."""
    spent = {"statements": [], "models": 0}

    def run(execute, sql, *rest):
        spent["statements"].append(sql.split()[0])
        return execute(sql, *rest)

    def made(**signal):
        spent["models"] += 1

    post_init.connect(made)
    with connection.execute_wrapper(run):
        yield spent
    post_init.disconnect(made)


def cost(act, *arguments):
    with effort() as spent:
        act(*arguments)
    return spent


def full_night(tables, seats=SEATS, **settings):
    party = Party(BANKER_WINS * 2, tables=tables, **settings)
    party.seated = [felt.seat(*seats) for felt in party.felts]
    return party


def two_nights():
    return full_night(2), full_night(5)


@pytest.fixture
def both(scene):
    return scene(two_nights)


def arrive(party):
    guest = guests.welcome("Latecomer")[0]
    assert night_seats.table_to_claim_at(party.night, guest) is None
    return night_seats.seat_arrival(party.night, guest, party.clock)


def test_an_arrival_costs_the_same_however_many_tables_are_full(both):
    small, large = (cost(arrive, party) for party in both)
    assert small == large
    assert "UPDATE" not in large["statements"]
    for party in both:
        party.seated[-1][0].do("leave")
    small, large = (cost(arrive, party) for party in both)
    assert small == large
    assert "UPDATE" in large["statements"]


def test_a_queue_that_cannot_move_costs_the_same_few_reads_and_no_commit(both):
    def look(party):
        assert night_queue.nights_to_serve([party.felts[0].pk], party.clock) == []

    for party in both:
        for felt in party.felts:
            felt.guest("Ana").do("queue", on=True)
    small, large = (cost(look, party) for party in both)
    assert small == large == {"statements": ["SELECT"] * 3, "models": 0}


def test_a_step_at_a_table_with_a_warned_idler_reads_the_night_once(both):
    for party in both:
        first = party.felts[0]
        first.wait(160)
        first.guest("Ana").do("queue", on=True)
        assert sum(bool(seat["stands_at"]) for seat in first.seats.values()) == 1
    quiet = cost(Felt().decide)["statements"].count("SELECT")
    small, large = (cost(party.felts[0].decide) for party in both)
    assert small == large
    assert large["statements"].count("SELECT") == quiet + 2


def test_a_snapshot_costs_the_same(both):
    small, large = (cost(party.seated[0][0].do, "sync") for party in both)
    assert small == large


def test_a_guests_tables_are_found_in_one_statement_and_not_by_part_of_a_number():
    guest, (here, there) = Guest.objects.create(pk=57, name="Mei"), (Felt(), Felt())
    Round.objects.filter(pk=here.pk).update(queue=[3, 57])
    Round.objects.filter(pk=there.pk).update(queue=[157, 570])
    with effort() as spent:
        assert guests.tables_of(guest) == [here.pk]
    assert spent == {"statements": ["SELECT"], "models": 0}


def test_the_standings_and_the_pages_that_refresh_take_as_many_statements(both, admin_client):
    def look(party):
        board.work_out(Venue(is_night=True, pk=party.night.pk))
        for page in (reverse("admin:table_night_change", args=[party.night.pk]), "/admin/", "/"):
            assert admin_client.get(page).status_code == 200

    small, large = both
    for felt in large.felts:
        felt.change(closed=True)
    few = cost(look, small)["statements"]
    for felt in large.felts:
        felt.change(closed=False)
        felt.seat(1, 2)
    assert cost(look, large)["statements"] == few


def test_open_lobbies_share_one_list_in_each_language_and_a_visitor_gets_a_fresh_one(client):
    def refresh(language):
        return client.get("/", headers={"X-Live": "1", "Accept-Language": language}).text

    Felt(name="The snug")
    lobby._recent_list.cache_clear()
    # The cache's clock stands still in this block.
    with lobby._recent_list.cache.timer, translation.override("en"):
        english = refresh("en")
        assert ("The snug" in english, "Join" in english, "<form" in english) == (True, True, False)
        Felt(name="The annexe")
        with effort() as spent:
            assert refresh("en") == english
        assert spent["statements"] == []
        assert "The annexe" in client.get("/").text
        assert "Join" not in refresh("zh-hans")


def test_a_tournament_begins_and_a_hand_is_scored_in_as_many_statements_for_ten_as_for_four():
    def costs(seats):
        party = full_night(1, seats)
        start = cost(tournaments.start_tournament, party.order(), party.night, 2, 100)
        [felt], [seated] = party.felts, party.seated
        for guest in seated[::2]:
            guest.bet(banker=10, tie=5)
        felt.reach("settle")
        settle = cost(felt.step)
        assert len(felt.all("forfeit")) == len(seats) / 2
        return start["statements"], settle["statements"]

    assert costs(SEATS[:4]) == costs(SEATS)


def test_each_table_adds_the_same_to_a_hosts_orders():
    def statements(tables):
        party = full_night(tables, SEATS[:1])
        with effort() as spent:
            tournaments.start_tournament(party.order(), party.night, 2, 100)
            tournaments.stop_tournament(party.order(), party.night)
            tournaments.end_tournament(party.order(), party.night)
        return len(spent["statements"])

    one, two, four = map(statements, (1, 2, 4))
    assert four - two == 2 * (two - one)
