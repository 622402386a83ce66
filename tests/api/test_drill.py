import pytest

from table.rules.bets import BETS
from table.rules.drill import TOPICS, Exercise, topics
from table.rules.hand import Hand
from table.views.learning import answers
from tests.rules.hands import dealt


def hand_in(answer):
    return Hand(tuple(answer["player"]), tuple(answer["banker"]))


def test_a_hand_comes_with_every_right_answer():
    assert answers(Exercise(dealt("43JT8"), BETS["banker"], 2500)) == {
        "player": ("4S", "JS", "8S"),
        "banker": ("3S", "TS"),
        "naturals": [],
        "rulings": [
            {"side": "player", "total": 4, "against": None, "cell": "player-4", "draws": True},
            {"side": "banker", "total": 3, "against": 8, "cell": "banker-3-8", "draws": False},
        ],
        "winner": "banker",
        "wager": {
            "bet": "banker",
            "pays": 1,
            "commission_percent": 5,
            "stake": 2500,
            "won": 2500,
            "commission": 125,
            "returned": 4875,
        },
    }


def test_anyone_gets_a_fresh_hand_that_is_never_cached(client):
    responses = [client.get("/api/drill") for _ in range(5)]
    assert len({response.content for response in responses}) == 5
    for response in responses:
        assert "no-store" in response["Cache-Control"]
        answer = response.json()
        wager, hand = answer["wager"], hand_in(answer)
        assert answer["winner"] == hand.winner
        assert wager["returned"] == BETS[wager["bet"]].settle(wager["stake"], hand).returned


def test_a_weak_cell_is_dealt_again(client):
    hands = [hand_in(client.get("/api/drill?weak=banker-6-7:16").json()) for _ in range(60)]
    # About 42 are expected, and fewer than one without the weight.
    assert sum("banker-6-7" in topics(hand) for hand in hands) >= 15


@pytest.mark.parametrize("weak", ["", ",".join(f"{topic}:99" for topic in sorted(TOPICS))], ids=len)
def test_none_or_all_of_the_chart_may_be_weak(client, weak):
    assert client.get("/api/drill", {"weak": weak}).status_code == 200


@pytest.mark.parametrize(
    ("weak", "cause"),
    [
        ("banker-9-1:4", "no cell `banker-9-1`"),
        ("natural:1,%(x)s:4", "no cell `%(x)s`"),
        (":4", "no cell ``"),
        ("x" * 5000 + ":4", f"no cell `{'x' * 40}`"),
        *(
            (f"player-5{weight}", "weights from 1 to 99")
            for weight in ("", ":", ":0", ":-1", ":100", ":1.5", ":nan", ":²", ":4:4", ":4\n")
        ),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_list_of_weak_cells_is_refused_with_its_cause(client, weak, cause):
    response = client.get("/api/drill", {"weak": weak})
    assert (response.status_code, response.json()["code"]) == (400, "bad_message")
    assert cause in response.json()["message"]


def test_the_drill_takes_no_post(client):
    assert client.post("/api/drill").status_code == 405
