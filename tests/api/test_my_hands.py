import pytest

from table.books import history
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, Felt

pytestmark = pytest.mark.django_db


def my_hands(client, guest, **query):
    client.cookies["guest"] = guest.secret
    return client.get(f"/api/tables/{guest.felt.row.slug}/my-hands", query)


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
            }
        ],
        "more": False,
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


def test_a_guest_who_never_sat_has_no_hands(client):
    response = my_hands(client, Felt().guest())
    assert response.json() == {"hands": [], "more": False}
    assert "no-store" in response["Cache-Control"]


def test_my_hands_needs_a_guest_a_table_and_a_number(client):
    mei = Felt().guest()
    assert client.get(f"/api/tables/{mei.felt.row.slug}/my-hands").json()["code"] == "no_guest"
    assert my_hands(client, mei, before="soon").json()["code"] == "bad_message"
    assert client.get("/api/tables/nowhere/my-hands").status_code == 404
