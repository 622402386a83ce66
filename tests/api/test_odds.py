"""The odds panel's figures: true for the cards not yet seen, and no clue to any of them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.db import connections, transaction
from django.test import Client

from table.books import odds
from table.models import Table
from table.play.pit import Order, floor
from table.rules import fairness
from table.rules.bets import CLASSIC_BETS
from table.rules.odds import full_shoe, reckon
from table.rules.shoe import Shoe
from tests.rig.felt import BANKER_WINS, PLAYER_WINS, SIX_CARDS, Felt
from tests.rules.test_odds import ODDS

pytestmark = pytest.mark.django_db


@pytest.fixture
def stacked(monkeypatch):
    """A table with a real shoe that starts so. Each `?`, and all the rest, is left to `seed`."""

    def stacked(front, seed=1, **settings):
        front = front.split()
        rest = list((full_shoe() - Counter(front)).elements())
        Random(seed).shuffle(rest)
        cards = [rest.pop() if card == "?" else card for card in front] + rest
        monkeypatch.setattr(fairness, "shuffled", lambda *_: (Shoe(tuple(cards)), 100))
        return Felt(**settings)

    return stacked


@pytest.fixture
def computations(monkeypatch):
    made = []
    odds._without.cache_clear()
    monkeypatch.setattr(odds, "reckon", lambda cards: made.append(cards) or reckon(cards))
    return made


def panel(felt):
    response = Client().get(f"/api/tables/{felt.row.slug}/odds")
    assert response.status_code == 200
    return response.json()


def host(felt):
    return Order("host", "A test.", clock=felt.clock, chance=felt.chance)


def assert_has_seen(felt, cards, hand):
    answer, left = panel(felt), full_shoe() - Counter(cards.split())
    assert (answer["hand"], answer["unseen"]) == (hand, left.total())
    true = reckon(left).bets
    for entry in answer["bets"]:
        bet = true[entry["name"]]
        figures = {"win": bet.win, "push": bet.push, "edge": bet.edge * 100}
        assert entry["now"] == {key: float(figure) for key, figure in figures.items()}


def test_before_any_card_is_seen_the_odds_are_a_fresh_shoes():
    answer = panel(Felt())
    assert (answer["shoe"], answer["hand"], answer["unseen"]) == (1, None, 416)
    assert [entry["bet"] for entry in answer["bets"]] == list(CLASSIC_BETS)
    assert all(entry["now"] == entry["fresh"] for entry in answer["bets"])
    banker = answer["bets"][1]["fresh"]
    assert banker == pytest.approx({"win": 0.4586, "push": 0.0952, "edge": 1.0579}, abs=5e-5)


def test_the_bets_are_those_of_the_hand_in_play():
    felt = Felt(game="ez", side_bets=["dragon_7"])
    mei = felt.guest(seat=1)
    mei.bet(banker=5)
    felt.change(game="standard", side_bets=[])
    bets = {entry["bet"]: entry for entry in panel(felt)["bets"]}
    assert list(bets) == [*CLASSIC_BETS, "dragon_7"]
    assert bets["banker"]["name"] == "banker_ez"
    assert round(bets["banker"]["fresh"]["edge"], 4) == ODDS["edges"]["banker_ez"]
    felt.play(mei)
    assert [entry["name"] for entry in panel(felt)["bets"]] == list(CLASSIC_BETS)


def test_the_burn_card_counts_once_it_is_turned_and_a_hand_once_it_is_settled(stacked):
    felt = stacked("2D ? ? " + SIX_CARDS, side_bets=["perfect_pair"])
    felt.guest(seat=1).ready()
    while not felt.all("result"):
        turned = any(call.startswith("burn") for call in felt.calls())
        assert_has_seen(felt, "2D" if turned else "", None)
        felt.step()
    assert_has_seen(felt, "2D " + SIX_CARDS, 1)
    assert len(felt.all("card")) == 6


def test_of_a_void_hand_only_the_cards_that_were_shown_count(stacked):
    felt = stacked("AD ? 9S ? ? ? " + BANKER_WINS)
    mei = felt.guest(seat=1)
    mei.ready()
    felt.until("card")
    floor.void(host(felt), felt.row.pk, 1)
    felt.decide()
    assert_has_seen(felt, "AD 9S", 1)
    felt.play(mei)
    assert_has_seen(felt, "AD 9S " + BANKER_WINS, 2)


def test_two_shoes_that_differ_only_in_unseen_cards_give_the_same_answers(stacked):
    answers, orders = [], []
    for seed in (1, 2):
        felt = stacked("3C ? ? ? " + PLAYER_WINS + "9S ? ? ?", seed, side_bets=["perfect_pair"])
        mei = felt.guest(seat=1)
        felt.play(mei)
        mei.ready()
        felt.until("card")
        in_mid_hand = panel(felt)
        floor.void(host(felt), felt.row.pk, 2)
        answers.append([in_mid_hand, panel(felt)])
        orders.append(felt.round.shoe.order.cards)
    assert orders[0][1:4] != orders[1][1:4]
    assert orders[0][9:12] != orders[1][9:12]
    assert answers[0] == answers[1]
    assert [answer["unseen"] for answer in answers[0]] == [411, 410]


def test_a_new_shoe_starts_afresh():
    felt = Felt()
    felt.play(felt.guest(seat=1))
    floor.new_shoe(host(felt), felt.row.pk)
    assert panel(felt)["shoe"] == 2
    assert_has_seen(felt, "", None)


def test_a_rehearsal_shoe_has_only_a_fresh_shoes_odds():
    felt = Felt(PLAYER_WINS * 2)
    felt.play(felt.guest(seat=1))
    answer = panel(felt)
    assert (answer["hand"], answer["unseen"]) == (1, None)
    assert [(bool(entry["fresh"]), entry["now"]) for entry in answer["bets"]] == [(True, None)] * 5


def test_with_too_few_cards_unseen_for_any_hand_there_are_no_odds(monkeypatch):
    """The longest shoe leaves one burned card and three undealt."""
    felt = Felt()
    dealt = list(full_shoe().elements())
    for unseen, has_odds in ((6, True), (4, False)):
        monkeypatch.setattr(odds, "_shown_in_hands", lambda _, n=unseen: {80: dealt[n:]})
        answer = panel(felt)
        assert (answer["unseen"], answer["bets"][0]["now"] is not None) == (unseen, has_odds)


def test_nothing_is_computed_until_someone_looks_and_then_once_for_each_hand(computations):
    felt = Felt(pace=0)
    mei = felt.guest(seat=1)
    felt.play(mei)
    assert computations == []
    panel(felt)
    mei.bet(banker=5)
    panel(felt)
    assert len(computations) == 1
    felt.play(mei)
    panel(felt)
    assert len(computations) == 2
    assert odds._without.cache_info().maxsize == odds.SHOES_REMEMBERED


@pytest.mark.django_db(transaction=True)
def test_guests_who_ask_together_share_one_computation_and_need_no_lock(computations):
    felt = Felt(pace=0)
    felt.play(felt.guest(seat=1))
    together = Barrier(8)

    def ask(_):
        together.wait(20)
        try:
            return panel(felt)
        finally:
            connections.close_all()

    # All the while a writer holds the table and, on SQLite, the whole house.
    with transaction.atomic(), ThreadPoolExecutor(8) as pool:
        Table.objects.filter(pk=felt.row.pk).update(name="Held")
        answers = list(pool.map(ask, range(8)))
    assert answers == [panel(felt)] * 8
    assert len(computations) == 1


def test_the_odds_are_only_read_never_stored_and_need_a_table(client):
    address = f"/api/tables/{Felt().row.slug}/odds"
    assert "no-store" in client.get(address)["Cache-Control"]
    assert client.post(address).status_code == 405
    assert client.get("/api/tables/nowhere/odds").status_code == 404
