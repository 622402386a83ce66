import pytest
from hypothesis import given
from hypothesis import strategies as st

from table.rules.amounts import CHIP, in_chips
from table.rules.bets import CLASSIC_BETS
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
