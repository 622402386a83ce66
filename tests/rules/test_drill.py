from collections import Counter
from random import Random

import pytest

from table.rules.amounts import CHIP
from table.rules.bets import CLASSIC_BETS
from table.rules.cards import total, value
from table.rules.drill import CHART, LIMITS, NATURAL, TOPICS, exercise, hand_about, topics
from table.rules.hand import Side, deal
from tests.rules.hands import dealt


def exercises(count, weak=None, seed=1):
    chance = Random(seed)
    return [exercise(chance, weak or {}) for _ in range(count)]


def topics_met(count, weak=None):
    return Counter(topic for task in exercises(count, weak) for topic in topics(task.hand))


@pytest.fixture(scope="module")
def unweighted():
    return exercises(1500)


@pytest.mark.parametrize(
    ("ranks", "named"),
    [
        ("43JT25", ["player-4", "banker-3-2"]),
        ("43JTK5", ["player-4", "banker-3-0"]),
        ("65KK2", ["player-6", "banker-5-stood"]),
        ("92K3", [NATURAL]),
        ("283K", [NATURAL]),
    ],
)
def test_a_hand_is_about_the_cells_that_ruled_it(ranks, named):
    assert topics(dealt(ranks)) == named


def test_every_cell_of_the_chart_can_be_practised():
    assert len(TOPICS) == 8 + 8 * 11 + 1
    chance = Random(2)
    for cell in CHART:
        hand = hand_about(chance, cell.name)
        assert total(hand.cards(cell.side)[:2]) == cell.total
        assert not any(map(hand.is_natural, Side))
        if cell.side is Side.BANKER:
            assert cell.against == (value(hand.player[2]) if hand.drew(Side.PLAYER) else None)
    assert any(map(hand_about(chance, NATURAL).is_natural, Side))


def test_a_cell_that_is_not_on_the_chart_is_refused():
    with pytest.raises(ValueError, match="no cell 'banker-9-1'"):
        hand_about(Random(1), "banker-9-1")


@pytest.mark.long
def test_a_missed_cell_comes_up_more_the_more_it_weighs():
    met = [
        topics_met(300, weak)["banker-3-8"] for weak in ({}, {"banker-3-8": 1}, {"banker-3-8": 4})
    ]
    assert met[0] < 10 < 25 < met[1] < 65 < 90 < met[2]


def test_the_worse_of_two_cells_gets_more_practice():
    met = topics_met(300, {"player-5": 16, "player-6": 2})
    assert met["player-5"] > 3 * met["player-6"]


def test_other_hands_still_come_however_much_is_missed():
    assert 50 < 300 - topics_met(300, {NATURAL: 99})[NATURAL] < 110


@pytest.mark.long
def test_the_whole_chart_comes_up_unasked(unweighted):
    assert {topic for task in unweighted for topic in topics(task.hand)} == TOPICS


@pytest.mark.long
def test_every_hand_is_dealt_by_the_chart(unweighted):
    for task in unweighted:
        (p1, p2, *p3), (b1, b2, *b3) = task.hand.player, task.hand.banker
        assert deal((p1, b1, p2, b2, *p3, *b3, "AS", "AS")) == task.hand


def test_banker_is_the_commonest_bet_and_most_bets_win(unweighted):
    bets = Counter(task.bet.key for task in unweighted)
    assert bets.keys() == CLASSIC_BETS.keys()
    assert bets.most_common(1)[0][0] == "banker"
    outcomes = Counter(min(task.bet.odds(task.hand), 1) for task in unweighted)
    assert outcomes[1] > 2 * outcomes[-1] > outcomes[0] > 0


def test_stakes_are_whole_chips_within_the_limits(unweighted):
    for task in unweighted:
        least, most = task.bet.limits(*LIMITS)
        assert least <= task.stake <= most
        assert task.stake % CHIP == 0


def test_the_same_chance_gives_the_same_drill():
    assert exercises(20, seed=7) == exercises(20, seed=7) != exercises(20, seed=8)
