"""Every hand that a full shoe can deal, through the rules that the table uses."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from math import perm
from pathlib import Path

import pytest

from table.rules.amounts import CHIP
from table.rules.bets import BETS
from table.rules.cards import RANKS
from table.rules.hand import OutOfCards, deal

ODDS = json.loads((Path(__file__).parents[1] / "data" / "odds.json").read_text(encoding="utf-8"))
# One card for each value. The ten stands for the faces too, so it is four times as common.
VALUES = [rank + "S" for rank in "A23456789T"]


@cache
def every_hand():
    """One hand for each outcome and set of cards used, with how many orders deal it so."""
    orders, examples = Counter(), {}

    def extend(cards, ways):
        try:
            hand = deal(cards)
        except OutOfCards:
            for card in VALUES:
                extend((*cards, card), ways)
        else:
            key = hand.winner, tuple(sorted(cards))
            orders[key] += ways
            examples.setdefault(key, hand)

    # A side's first two cards make the same hand in either order.
    starts = [(a, b, 1 if a == b else 2) for n, a in enumerate(VALUES) for b in VALUES[n:]]
    for p1, p2, player_ways in starts:
        for b1, b2, banker_ways in starts:
            extend((p1, b1, p2, b2), player_ways * banker_ways)
    return [(examples[key], ways) for key, ways in orders.items()]


def weighed(decks):
    """Each hand, with the number of ordered draws of six cards that give it."""
    for hand, ways in every_hand():
        for card, times in Counter(hand.player + hand.banker).items():
            ways *= perm(decks * (16 if card == "TS" else 4), times)
        yield hand, ways * perm(52 * decks - hand.size, 6 - hand.size)


def edge(bet, hands):
    staked = returned = 0
    for hand, ways in hands:
        staked += ways * CHIP
        returned += ways * BETS[bet].settle(CHIP, hand).returned
    return float(round(Fraction(staked - returned, staked) * 100, 4))


@pytest.mark.parametrize("decks", [8, 6, 1])
def test_every_draw_from_a_full_shoe_gives_the_exact_counts(decks):
    outcomes = Counter()
    for hand, ways in weighed(decks):
        outcomes[hand.winner] += ways
    assert outcomes == ODDS["outcomes"][str(decks)]
    assert outcomes.total() == perm(52 * decks, 6)


@pytest.mark.parametrize("bet", ["player", "banker", "tie"])
def test_the_house_has_its_known_edge_on_the_outcome(bet):
    assert edge(bet, weighed(8)) == ODDS["edges"][bet]


@pytest.mark.parametrize("bet", ["player_pair", "banker_pair"])
def test_the_house_has_its_known_edge_on_a_pair(bet):
    """Pairs go by rank, which the values above do not tell apart, and by four cards only."""

    def openings(cards=(), ways=1):
        if len(cards) == 4:
            yield deal((*cards, "AS", "AS")), ways
        else:
            for card in (rank + "S" for rank in RANKS):
                yield from openings((*cards, card), ways * (32 - cards.count(card)))

    assert edge(bet, openings()) == ODDS["edges"][bet]
