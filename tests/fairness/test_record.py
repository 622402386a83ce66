"""A shoe's record, from real play."""

import hashlib
import json
import re
from collections import Counter

import pytest

from table.rules.bets import SIDE_BETS
from table.rules.cards import DECK
from table.rules.verification import verify
from tests.fairness import node, shoes
from tests.fairness.shoes import MINE, THEIRS, Watched
from tests.rig.felt import BANKER_WINS, PLAYER_WINS

pytestmark = pytest.mark.django_db


def cards_in(record):
    return Counter(re.findall(r'"([A2-9TJQK][SHDC])"', json.dumps(record)))


def accounted_for(record):
    cards = [record["burn"]["card"], *record["burn"]["cards"], *record["rest"]]
    cards += [card for hand in record["hands"] for card in hand["player"] + hand["banker"]]
    return Counter(cards + [card for void in record["voids"] for card in void["cards"]])


def ended_by_host():
    felt = shoes.eventful()
    felt.new_shoe()
    return felt


@pytest.mark.long
@pytest.mark.parametrize(
    ("play", "ending"),
    [
        pytest.param(lambda: shoes.whole(side_bets=list(SIDE_BETS)), "last_hand", id="side bets"),
        pytest.param(lambda: shoes.whole(game="no_commission"), "last_hand", id="no commission"),
        pytest.param(lambda: shoes.whole(game="ez", seed=5), "last_hand", id="ez"),
        (shoes.void_last_hand, "last_hand"),
        (ended_by_host, "host"),
        (shoes.never_cut, "host"),
        (shoes.closed_after_changing_game, "closed"),
        (shoes.closed_unplayed, "closed"),
    ],
)
def test_a_finished_shoe_accounts_for_every_card_and_verifies_in_both_languages(play, ending):
    felt = play()
    record = felt.record()
    assert record["ending"] == ending
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == record["commitment"]
    assert record["commitment"] == felt.heard[0]["shoe"]["commitment"]
    assert accounted_for(record) == dict.fromkeys(DECK, 8)
    assert record["hands"] == [
        {field: result[field] for field in result.keys() - {"type", "version", "marks"}}
        for result in felt.all("result")
    ]
    assert verify(felt.fetch().content).ending == ending

    [verdict] = node.verdicts((record, node.watched(felt.heard)["shoes"][0]))
    assert (verdict["status"], verdict["differences"]) == ("checked", [])
    assert verdict["seen"] >= len(felt.all("card"))


def test_a_later_shoe_verifies_from_the_hand_it_began_at():
    felt = Watched(pace=0)
    [mei] = felt.seat(1)
    for _ in range(2):
        felt.play(mei)
        felt.play(mei)
        felt.new_shoe()
    assert felt.record(2)["numbers"] == {"first": 3, "last": 4}
    assert [hand.hand for hand in verify(felt.fetch(2).content).hands] == [3, 4]


def test_a_record_exists_from_its_commitment_on(client):
    felt = Watched()
    record = felt.record()
    assert record["commitment"] == felt.snapshot["shoe"]["commitment"]
    assert (record["seed"], record["hands"], record["cut"]) == (None, [], None)
    for slug, number in [(felt.row.slug, n) for n in (0, 2, 10**30)] + [("nowhere", 1)]:
        assert client.get(f"/api/tables/{slug}/shoes/{number}").status_code == 404
        assert client.get(f"/tables/{slug}/shoes/{number}/").status_code == 404
    assert "no-store" in felt.fetch().headers["Cache-Control"]


def test_a_live_record_shows_no_card_before_its_burn_and_nothing_of_the_open_hand():
    felt = Watched()
    [mei] = felt.seat(3)
    mei.do("contribute", shoe=1, entropy=MINE)
    assert MINE not in felt.fetch().text
    shoes.cut_by_hand(felt, mei, 99)
    assert (felt.record()["contributions"], cards_in(felt.record())) == ([MINE], {})
    burn = felt.until("shuffling")["supply"]["burn"]
    before = felt.record()
    assert before["burn"] == {**burn, "cards": None}
    while felt.phase == "dealing":
        assert felt.record() == before
        felt.step()
    assert len(felt.record()["hands"]) == 1


def test_a_live_record_holds_only_the_cards_that_guests_saw():
    felt = shoes.eventful()
    record, shoe = felt.record(), felt.round.shoe
    shown = [message["card"] for message in felt.all("card")]
    shown += [held["face"] for held in felt.all("squeeze", hand=3) if held["face"]]
    assert cards_in(record) == Counter([shoe.order.cards[0], *shown])
    assert [(void["hand"], void["spent"], len(void["player"])) for void in record["voids"]] == [
        (1, 0, 0),
        (3, 4, 2),
        (5, 0, 0),
        (7, 4, 0),
    ]
    assert (record["contributions"], record["cut"], record["cut_by"]) == ([MINE, THEIRS], 200, 3)
    assert shoe.secret_seed not in felt.fetch().text
    assert node.verdicts((record, None))[0]["status"] == "live"


def test_a_rehearsal_keeps_its_coming_cards_too_and_proves_nothing():
    felt = Watched(PLAYER_WINS + BANKER_WINS + "AS", pace=0)
    [mei] = felt.seat(1)
    felt.play(mei)
    assert cards_in(felt.record()) == Counter(PLAYER_WINS.split())
    felt.play(mei)
    record = felt.record()
    assert (record["rehearsal"], record["burn"], record["rest"]) == (True, None, ["AS"])
    [verdict] = node.verdicts((record, node.watched(felt.heard)["shoes"][0]))
    assert verdict["status"] == "rehearsal"
