"""The odds that guests are shown, against the published counts."""

from collections import Counter
from fractions import Fraction

import pytest

from table.rules.odds import every_hand, odds
from tests.rules.test_odds import ODDS


@pytest.mark.parametrize("decks", [8, 6, 1])
def test_the_quick_count_of_every_hand_is_exact(decks):
    outcomes = Counter()
    for hand, ways in every_hand(decks).items():
        outcomes[hand.winner] += ways
    assert outcomes == ODDS["outcomes"][str(decks)]


def test_each_bet_has_its_known_chance_and_edge():
    found, counts = odds(8), ODDS["outcomes"]["8"]
    assert {key: float(round(bet.edge * 100, 4)) for key, bet in found.items()} == ODDS["edges"]
    for outcome, count in counts.items():
        assert found[outcome].chance == Fraction(count, sum(counts.values()))
    assert found["player_pair"].chance == found["banker_pair"].chance == Fraction(31, 415)
