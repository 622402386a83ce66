from itertools import accumulate

import pytest

from table.books import history
from table.models import Night
from table.play.pit import Order, chips, tournaments
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, START, Felt

pytestmark = pytest.mark.django_db


def my_hands(client, guest, **query):
    client.cookies["guest"] = guest.secret
    return client.get(f"/api/tables/{guest.felt.row.slug}/my-hands", query)


def order(felt):
    return Order("host", "A test.", clock=felt.clock, chance=felt.chance)


def test_my_hands_are_those_that_i_bet_on_and_that_are_settled(client):
    felt = Felt(PLAYER_WINS + SIX_CARDS + PLAYER_WINS)
    mei, ana = felt.seat(1, 2)
    ana.bet(player=50)
    felt.play(mei, ana)
    mei.bet(banker=100, tie=10)
    ana.bet(player=50)
    felt.play(mei, ana)
    mei.bet(player=5)
    felt.until("card")
    assert my_hands(client, mei).json() == {
        "hands": [
            {
                "hand": 2,
                "shoe": 1,
                "player": ["4S", "JD", "2S"],
                "banker": ["3H", "TC", "5H"],
                "winner": "banker",
                "bets": [
                    {"bet": "banker", "stake": 10_000, "returned": 19_500, "commission": 500},
                    {"bet": "tie", "stake": 1000, "returned": 0, "commission": 0},
                ],
                "net": 8500,
                "running": 8500,
                "expected": -249,
                "running_expected": -249,
                "reversed": False,
            }
        ],
        "more": False,
        "net": 8500,
        "expected": -249,
        "forfeited": 0,
    }


def test_the_running_result_carries_across_pages(client, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    felt = Felt((BANKER_WINS + PLAYER_WINS) * 2, pace=0)
    mei = felt.guest(seat=1)
    for _ in range(4):
        mei.bet(banker=20, tie=1)
        felt.play(mei)
    pages = [my_hands(client, mei, **query).json() for query in ({}, {"before": 3}, {"before": 1})]
    assert [page["more"] for page in pages] == [True, False, False]
    rows = [(row["hand"], row["running"]) for page in pages for row in page["hands"]]
    assert rows == [(4, -600), (3, 1500), (2, -300), (1, 1800)]
    assert my_hands(client, mei, before=10**30).json() == pages[0]
    assert my_hands(client, mei, before=-(10**30)).json() == pages[2]


def test_the_expected_result_adds_up_without_gathering_error(client, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 4)
    felt = Felt(BANKER_WINS * 10, pace=0)
    mei = felt.guest(seat=1)
    for _ in range(10):
        mei.bet(banker=5)
        felt.play(mei)
    pages = [my_hands(client, mei, before=before).json() for before in (11, 7, 3, 1)]
    rows = [row for page in pages for row in page["hands"]][::-1]
    # Each is 1.0579% of 500 hundredths: 5.29.
    assert {row["expected"] for row in rows} == {-5, -6}
    running = list(accumulate(row["expected"] for row in rows))
    assert running == [row["running_expected"] for row in rows]
    assert running == [round(-5.2895 * hands) for hands in range(1, 11)]
    assert {(page["net"], page["expected"]) for page in pages} == {(4750, -53)}


def test_each_hand_is_expected_by_the_game_that_it_was_played_under(client):
    felt = Felt(PLAYER_WINS * 4, pace=0, stack=5000, side_bets=["big"])
    mei = felt.guest(seat=1)
    for game, bets in [
        ("standard", {"banker": 500}),
        ("no_commission", {"banker": 500}),
        ("ez", {"banker": 500}),
        ("ez", {"big": 100}),
    ]:
        felt.change(game=game)
        mei.bet(**bets)
        felt.play(mei)
    felt.change(game="standard", side_bets=[])
    page = my_hands(client, mei).json()
    assert [row["expected"] for row in page["hands"]] == [-435, -509, -729, -529]
    assert page["expected"] == page["hands"][0]["running_expected"] == -2202


def test_a_reversed_hand_is_listed_but_counts_for_nothing(client, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    felt = Felt(PLAYER_WINS * 4, pace=0)
    mei = felt.guest(seat=1)
    for _ in range(4):
        mei.bet(player=100)
        felt.play(mei)
    for number in (2, 4):
        chips.reverse(order(felt), felt.row.hands.get(number=number))
    pages = [my_hands(client, mei, **query).json() for query in ({}, {"before": 3})]
    assert [
        (row["reversed"], row["net"], row["running"], row["running_expected"])
        for page in pages
        for row in page["hands"]
    ] == [
        (True, 10_000, 20_000, -247),
        (False, 10_000, 20_000, -247),
        (True, 10_000, 10_000, -124),
        (False, 10_000, 10_000, -124),
    ]
    assert (pages[1]["net"], pages[1]["expected"]) == (mei.stack.net, -247)


def test_hands_less_forfeits_come_to_a_guests_result(client):
    night = Night.objects.create(slug="friday", name="Friday", stack=1000, opened_at=START)
    felt = Felt(PLAYER_WINS * 4, pace=0, night=night)
    mei, ana = felt.seat(1, 2)
    tournaments.start_tournament(order(felt), night, hands=4, stack=500)
    felt.decide()
    for bets in ({"player": 20}, {}, {"tie": 1}):
        mei.bet(**bets)
        felt.play(mei, ana)
    page, idle = my_hands(client, mei).json(), my_hands(client, ana).json()
    assert (page["net"], page["forfeited"], mei.stack.net) == (1900, 900, 1000)
    assert (idle["hands"], idle["net"], idle["forfeited"], ana.stack.net) == ([], 0, 1500, -1500)


def test_a_page_takes_the_same_queries_however_many_hands_it_has(client, django_assert_num_queries):
    felt = Felt(pace=0)
    mei = felt.guest(seat=1)
    for hands in (1, 12):
        for _ in range(hands):
            mei.bet(banker=5, tie=1)
            felt.play(mei)
        with django_assert_num_queries(9):
            my_hands(client, mei, before=100)


def test_a_guest_who_never_sat_has_no_hands(client):
    response = my_hands(client, Felt().guest())
    assert response.json() == {"hands": [], "more": False, "net": 0, "expected": 0, "forfeited": 0}
    assert "no-store" in response["Cache-Control"]


def test_my_hands_needs_a_guest_a_table_and_a_number(client):
    mei = Felt().guest()
    assert client.get(f"/api/tables/{mei.felt.row.slug}/my-hands").json()["code"] == "no_guest"
    assert my_hands(client, mei, before="soon").json()["code"] == "bad_message"
    assert client.get("/api/tables/nowhere/my-hands").status_code == 404
