from itertools import product

import pytest

from table.rules.cards import DECK, total, value
from table.rules.hand import OutOfCards, Side, Winner, deal
from tests.rules.hands import dealt

# The chart on the wall. A row is Banker's total and a column Player's third card: Draw or Stand.
#        0123456789
WALL = {
    0: "DDDDDDDDDD",
    1: "DDDDDDDDDD",
    2: "DDDDDDDDDD",
    3: "DDDDDDDDSD",
    4: "SSDDDDDDSS",
    5: "SSSSDDDDSS",
    6: "SSSSSSDDSS",
    7: "SSSSSSSSSS",
}
WORTH = "KA23456789"


def starting_with(player, banker, third=0):
    return dealt(WORTH[player] + WORTH[banker] + "QJ" + WORTH[third] + "T")


def test_aces_count_one_and_tens_and_faces_nothing():
    assert [value(rank + "D") for rank in "A23456789TJQK"] == [*range(1, 10), 0, 0, 0, 0]
    assert total(["9S", "8H"]) == 7
    assert total(["9S", "9H", "2C"]) == 0
    assert len(set(DECK)) == len(DECK) == 52


def test_the_example_hand_goes_to_banker_eight_over_six():
    hand = deal(["4S", "3H", "JD", "TC", "2S", "5H"])
    assert (hand.player, hand.banker) == (("4S", "JD", "2S"), ("3H", "TC", "5H"))
    assert (hand.total(Side.PLAYER), hand.total(Side.BANKER)) == (6, 8)
    assert hand.winner is Winner.BANKER
    assert not hand.is_natural(Side.BANKER)


@pytest.mark.parametrize(("banker", "third"), list(product(range(8), range(10))))
def test_banker_goes_by_the_chart_when_player_draws(banker, third):
    for player in range(6):
        hand = starting_with(player, banker, third)
        assert value(hand.player[2]) == third
        assert hand.drew(Side.BANKER) == (WALL[banker][third] == "D")


@pytest.mark.parametrize("banker", range(8))
def test_banker_draws_to_five_when_player_stands(banker):
    for player, next_card in product((6, 7), range(10)):
        hand = starting_with(player, banker, next_card)
        assert not hand.drew(Side.PLAYER)
        assert hand.banker[2:] == ((WORTH[next_card] + "S",) if banker <= 5 else ())


def test_a_natural_on_either_side_ends_the_hand():
    for natural, other in product((8, 9), range(10)):
        assert starting_with(natural, other).size == starting_with(other, natural).size == 4


def test_a_hand_takes_no_card_that_it_does_not_use():
    shoe = iter(["9S", "2H", "KD", "3C", "7S"])
    deal(shoe)
    assert list(shoe) == ["7S"]


@pytest.mark.parametrize("count", range(6))
def test_too_few_cards_make_no_hand(count):
    with pytest.raises(OutOfCards):
        dealt("43JT25"[:count])


@pytest.mark.parametrize(
    ("ranks", "pairs"),
    [
        ("K9K9", (Side.PLAYER, Side.BANKER)),
        ("K4Q4", (Side.BANKER,)),
        ("4T4J", (Side.PLAYER,)),
        ("2K3Q2K", ()),
    ],
)
def test_a_pair_is_one_rank_in_a_sides_first_two_cards(ranks, pairs):
    assert dealt(ranks).pairs == pairs


def test_both_first_pairs_are_turned_before_any_third_card():
    turned = [f"{side[0]}{index}" for side, index in dealt("43JT25").turning_order]
    assert turned == ["p0", "p1", "b0", "b1", "p2", "b2"]
    assert dealt("63KK2").turning_order[4:] == ((Side.BANKER, 2),)
