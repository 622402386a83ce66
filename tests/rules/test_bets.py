from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from table.rules.amounts import CHIP, in_chips, so_many, so_many_chips
from table.rules.bets import BETS, CLASSIC_BETS, SIDE_BETS, Game, offered
from table.rules.hand import deal
from tests.rules.hands import WON_BY, dealt


@pytest.mark.parametrize(
    ("ranks", "player", "banker", "tie", "player_pair", "banker_pair"),
    [
        ("4253", 200, 0, 0, 0, 0),
        ("2435", 0, 195, 0, 0, 0),
        ("4554", 100, 100, 900, 0, 0),
        ("K4K5", 0, 195, 0, 1200, 0),
        ("K4Q5", 0, 195, 0, 0, 0),
        ("4K5K", 200, 0, 0, 0, 1200),
        ("4949", 100, 100, 900, 1200, 1200),
    ],
)
def test_a_hundred_staked_returns_what_the_felt_says(
    ranks, player, banker, tie, player_pair, banker_pair
):
    returned = [
        bet.settle(100 * CHIP, dealt(ranks)).returned / CHIP for bet in CLASSIC_BETS.values()
    ]
    assert returned == [player, banker, tie, player_pair, banker_pair]


# The bet, Player's cards, Banker's cards, and what 100 staked returns.
PAID = [
    ("banker_no_commission", "K5K", "K7", 200),
    ("banker_no_commission", "K5K", "K6", 150),
    ("banker_no_commission", "K5K", "K24", 150),
    ("banker_no_commission", "K6", "K6", 100),
    ("banker_no_commission", "K7", "K6", 0),
    ("banker_no_commission", "K6", "K5K", 0),
    ("banker_ez", "K6", "K7", 200),
    ("banker_ez", "K6", "K35", 200),
    ("banker_ez", "K6", "K34", 100),
    ("banker_ez", "K7", "K34", 100),
    ("banker_ez", "K26", "K34", 0),
    ("dragon_7", "K6", "K34", 4100),
    ("dragon_7", "K6", "K7", 0),
    ("dragon_7", "K7", "K34", 0),
    ("dragon_7", "K26", "K34", 0),
    ("dragon_7", "K34", "K6", 0),
    ("panda_8", "K35", "K7", 2600),
    ("panda_8", "K8", "K7", 0),
    ("panda_8", "K35", "K26", 0),
    ("panda_8", "K35", "K27", 0),
    ("panda_8", "K7", "K35", 0),
    ("lucky_6", "K5K", "K6", 1300),
    ("lucky_6", "K5K", "K24", 2100),
    ("lucky_6", "K6", "K6", 0),
    ("lucky_6", "K7", "K24", 0),
    ("lucky_6", "K6", "K7", 0),
    ("lucky_6", "K6", "K5K", 0),
    ("either_pair", "44", "K5", 600),
    ("either_pair", "K9", "QQ", 600),
    ("either_pair", "44", "99", 600),
    ("either_pair", "KQ", "K9", 0),
    ("either_pair", "K33", "K7", 0),
    ("big", "K9", "K5", 0),
    ("big", "K6", "K7", 0),
    ("big", "K5K", "K7", 154),
    ("big", "K6", "K34", 154),
    ("big", "4J2", "3T5", 154),
    ("small", "K9", "K5", 250),
    ("small", "K7", "K7", 250),
    ("small", "K5K", "K7", 0),
    ("small", "4J2", "3T5", 0),
]
# The backed side's cards, the other side's, and what 100 on its bonus returns.
BONUSES = [
    ("K9", "KQ", 200),
    ("K9", "K8", 200),
    ("K8", "K8", 100),
    ("K9", "K9", 100),
    ("K8", "K9", 0),
    ("K7", "K8", 0),
    ("K7", "K7", 0),
    ("K26", "K26", 0),
    ("K7", "K6", 0),
    ("K27", "K24", 0),
    ("K27", "K23", 200),
    ("K27", "K22", 300),
    ("K27", "K2A", 500),
    ("K27", "K2K", 700),
    ("K7", "KQJ", 700),
    ("K27", "K29", 1100),
    ("K26", "K28", 1100),
    ("K27", "K28", 3100),
    ("K28", "K27", 0),
]
PAID += [("player_bonus", backed, other, returned) for backed, other, returned in BONUSES]
PAID += [("banker_bonus", other, backed, returned) for backed, other, returned in BONUSES]
PERFECT_PAIRS = [
    ("4S KH 4S 5H", 2600),
    ("KS QH 9S QH", 2600),
    ("4S 9H 4S 9H", 2600),
    ("4S KH 4C 5H", 0),
    ("KS 9H QS KH", 0),
    ("4S 4S 5S 5S", 0),
    ("KS KH 3S 7H 3S", 0),
]


def laid(player, banker):
    hand = dealt(player[0] + banker[0] + player[1] + banker[1] + player[2:] + banker[2:])
    assert [len(hand.player), len(hand.banker)] == [len(player), len(banker)], "Not by the chart."
    return hand


@pytest.mark.parametrize(("name", "player", "banker", "returned"), PAID)
def test_the_other_games_and_side_bets_pay_by_their_lines(name, player, banker, returned):
    payout = BETS[name].settle(100 * CHIP, laid(player, banker))
    assert (payout.returned, payout.commission) == (returned * CHIP, 0)


@pytest.mark.parametrize(("cards", "returned"), PERFECT_PAIRS)
def test_a_perfect_pair_has_one_rank_and_one_suit(cards, returned):
    assert BETS["perfect_pair"].settle(100 * CHIP, deal(cards.split())).returned == returned * CHIP


@pytest.mark.parametrize("name", [name for name in BETS if name not in CLASSIC_BETS])
def test_each_line_of_a_pay_table_decides_one_of_those_hands(name):
    hands = [laid(player, banker) for bet, player, banker, _ in PAID if bet == name]
    if name == "perfect_pair":
        hands = [deal(cards.split()) for cards, _ in PERFECT_PAIRS]
    lines = BETS[name].lines
    deciding = {next((line for line in lines if line.holds(hand)), None) for hand in hands}
    assert deciding == {*lines, None}


@given(st.integers(1, 10**9))
def test_no_line_of_any_bet_rounds_a_whole_stake(chips):
    for bet in BETS.values():
        for line in bet.lines:
            for stake in (CHIP, chips * CHIP):
                winnings = stake * line.pays * Fraction(100 - bet.commission_percent, 100)
                returned = bet.payout(stake, line.pays).returned
                assert (returned, type(returned)) == (stake + winnings, int), (bet.name, line.when)


def test_the_default_table_offers_the_classic_five():
    names = [bet.name for bet in offered().values()]
    assert names == list(offered()) == ["player", "banker", "tie", "player_pair", "banker_pair"]


@pytest.mark.parametrize("game", ["no_commission", "ez"])
def test_another_game_changes_only_banker_and_keeps_its_place(game):
    bets = offered(Game(game))
    assert list(bets) == list(CLASSIC_BETS)
    assert bets == {**CLASSIC_BETS, "banker": BETS[f"banker_{game}"]}


@pytest.mark.parametrize("game", Game)
def test_any_game_offers_just_the_side_bets_that_are_asked_for(game):
    assert list(offered(game, ["small", "dragon_7"])) == [*CLASSIC_BETS, "dragon_7", "small"]
    assert len(offered(game, SIDE_BETS)) == 5 + 9


def test_one_chip_on_banker_wins_95_hundredths():
    payout = CLASSIC_BETS["banker"].settle(CHIP, WON_BY["B"])
    assert (payout.won, payout.commission, payout.returned) == (100, 5, 195)


@given(st.integers(1, 10**9), st.sampled_from(list(CLASSIC_BETS)), st.sampled_from("BPT"))
def test_commission_is_exactly_a_twentieth_of_a_banker_win_and_of_nothing_else(chips, bet, won):
    payout = CLASSIC_BETS[bet].settle(chips * CHIP, WON_BY[won])
    assert payout.commission * 20 == (chips * CHIP if (bet, won) == ("banker", "B") else 0)


@pytest.mark.parametrize(("maximum", "most"), [(500, 100), (24, 4), (5, 1), (4, 1)])
def test_side_bets_run_from_one_chip_to_a_fifth_of_the_maximum(maximum, most):
    limits = [bet.limits(2 * CHIP, maximum * CHIP) for bet in CLASSIC_BETS.values()]
    assert limits == [(2 * CHIP, maximum * CHIP)] * 2 + [(CHIP, most * CHIP)] * 3


@pytest.mark.parametrize(
    ("amount", "shown"),
    [(250000, "2,500"), (95, "0.95"), (105, "1.05"), (-5, "-0.05"), (-123450, "-1,234.50")],
)
def test_amounts_are_read_in_chips(amount, shown):
    assert in_chips(amount) == shown


def test_only_exactly_one_is_singular():
    amounts = [so_many_chips(amount) for amount in (0, 1, 100, 150, 100_000)]
    assert amounts == ["0 chips", "0.01 chips", "1 chip", "1.50 chips", "1,000 chips"]
    counts = [so_many(count, "hand") for count in (0, 1, 1001)]
    assert counts == ["0 hands", "1 hand", "1,001 hands"]
    assert so_many(2, "entry", "entries") == "2 entries"
