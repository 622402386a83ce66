"""The odds that guests are shown, against the published figures and against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import perm
from random import Random

import pytest

from table.rules.amounts import CHIP
from table.rules.bets import BETS, PUSHES, Bet, Line
from table.rules.cards import DECK, rank, total, value
from table.rules.hand import Side, Winner, deal
from table.rules.odds import Odds, edge, fresh, full_shoe, reckon
from tests.rules.test_odds import ODDS

SMALL_SHOES = [
    "AS 2H 3D 4C 5S 6H",
    "7D 7D 7D 7D 7D 7D",
    "KS KS KH QS QS TD 9C",
    "TS TS TS TS TH JH 6D",
    "3S 3S 3S 3H 3H 8D 8D",
    "4S 4S 4H 9D 9C KH 7S",
    "5S 5S 5H KD KD AC 2C",
    "AS AS 6H 6D 2S 2S QC 7H",
]


def brute_force(cards):
    """Deal and settle every ordered draw of six, as a table would."""
    hands = Counter(map(deal, permutations(cards, 6)))
    draws, outcomes, bets = hands.total(), dict.fromkeys(Winner, 0), {}
    for hand, ways in hands.items():
        outcomes[hand.winner] += ways
    for name, bet in BETS.items():
        gains = Counter()
        for hand, ways in hands.items():
            gains[bet.settle(7 * CHIP, hand).returned - 7 * CHIP] += ways
        bets[name] = Odds(
            win=Fraction(sum(ways for gain, ways in gains.items() if gain > 0), draws),
            push=Fraction(gains[0], draws),
            edge=-Fraction(sum(gain * ways for gain, ways in gains.items()), draws * 7 * CHIP),
        )
    return outcomes, bets


def reckoned(cards):
    found = reckon(Counter(cards))
    return found.outcomes, found.bets


@pytest.mark.parametrize("decks", [8, 6, 1])
def test_a_full_shoe_gives_the_published_counts(decks):
    assert reckon(full_shoe(decks)).outcomes == ODDS["outcomes"][str(decks)]


def test_every_bet_has_its_published_edge():
    assert {name: float(round(edge(name) * 100, 4)) for name in BETS} == ODDS["edges"]


def test_the_classic_bets_win_and_push_as_often_as_they_should():
    bets = fresh().bets
    chance = {winner: Fraction(n, perm(416, 6)) for winner, n in ODDS["outcomes"]["8"].items()}
    assert {winner: bets[winner].win for winner in chance} == chance
    assert [bets[key].push for key in Winner] == [chance["tie"], chance["tie"], 0]
    assert bets["player_pair"].win == bets["banker_pair"].win == Fraction(31, 415)


@pytest.mark.parametrize("cards", SMALL_SHOES)
def test_a_small_odd_shoe_agrees_with_brute_force_on_every_bet(cards):
    assert reckoned(cards.split()) == brute_force(cards.split())


@pytest.mark.parametrize("seed", range(12))
def test_any_six_cards_agree_with_brute_force_on_every_bet(seed):
    chance = Random(seed)
    cards = chance.choices(chance.sample(DECK, 3 + seed), k=6)
    assert reckoned(cards) == brute_force(cards)


def test_the_small_shoes_reach_every_line_of_every_bet():
    hands = {deal(six) for cards in SMALL_SHOES for six in permutations(cards.split(), 6)}
    for bet in BETS.values():
        for line in bet.lines:
            assert any(map(line.holds, hands)), f"Add a shoe in which {bet.name}: {line.when}."


def test_no_pay_line_looks_at_more_than_the_odds_tell_apart():
    """Over the whole deck, which small shoes cannot cover."""
    chance, paid = Random(1), {}
    for _ in range(6000):
        hand = deal(chance.choices(DECK, k=6))
        kind = tuple(
            (total((a, b)), rank(a) == rank(b), a == b, *map(value, third))
            for a, b, *third in map(hand.cards, Side)
        )
        pays = {name: bet.odds(hand) for name, bet in BETS.items()}
        assert paid.setdefault(kind, pays) == pays, hand


@pytest.mark.long
def test_a_new_bet_gets_its_odds_and_brute_force_catches_one_that_looks_too_closely(monkeypatch):
    lines = (
        Line("Perfect, against 9", 50, lambda h: h.has_perfect_pair and h.total(Side.BANKER) == 9),
        Line("Two pairs", PUSHES, lambda h: len(h.pairs) == 2),
        Line("Player draws a 4", Fraction(7, 4), lambda h: [*map(value, h.player[2:])] == [4]),
    )
    king = Line("A king comes first", 11, lambda h: rank(h.player[0]) == "K")
    monkeypatch.setitem(BETS, "new", Bet("new", "New", lines, commission_percent=4))
    monkeypatch.setitem(BETS, "king", Bet("king", "King", (king,)))
    cards = SMALL_SHOES[5].split()
    (_, found), (_, true) = reckoned(cards), brute_force(cards)
    assert found["new"].win > 0 < found["new"].push
    assert [name for name in BETS if found[name] != true[name]] == ["king"]


@pytest.mark.parametrize("decks", [31, 32, 1000, 10**9])
def test_counts_too_large_for_a_machine_word_stay_exact(decks):
    found = reckon(full_shoe(decks))
    assert sum(found.outcomes.values()) == perm(52 * decks, 6)
    assert found.bets["player_pair"].win == Fraction(4 * decks - 1, 52 * decks - 1)


def test_a_shoe_of_one_card_many_times_over_always_ties():
    assert reckon(Counter(KS=5000)).outcomes == {"player": 0, "banker": 0, "tie": perm(5000, 6)}


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ({}, "there are 0"),
        ({"9S": 5}, "may need 6 cards, and there are 5"),
        ({"9S": 9, "1S": 1}, "cannot hold 1 of '1S'"),
        ({"9S": 9, "AS": -1}, "cannot hold -1 of 'AS'"),
    ],
)
def test_cards_that_are_no_shoe_are_refused_with_the_cause(cards, cause):
    with pytest.raises(ValueError, match=cause):
        reckon(Counter(cards))
