from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from table.rules.bets import CLASSIC_BETS
from table.rules.styles import STYLES
from tests.rules.hands import shoe_of


def bets(style, outcomes, seed=0):
    return STYLES[style]([hand.winner for hand in shoe_of(outcomes)], Random(seed))


@given(st.sampled_from(list(STYLES)), st.text("BPT", max_size=80), st.integers())
def test_every_style_backs_one_side_with_bets_that_exist(style, outcomes, seed):
    units = bets(style, outcomes, seed)
    assert units.keys() <= CLASSIC_BETS.keys()
    assert len(units.keys() & {"player", "banker"}) == 1
    assert all(1 <= count <= 5 for count in units.values())


@given(st.text("BPT", max_size=20))
def test_steady_always_makes_the_same_bet(outcomes):
    assert bets("steady", outcomes) == {"banker": 2}


@pytest.mark.parametrize(
    ("outcomes", "units"),
    [
        ("", {"banker": 1}),
        ("TT", {"banker": 1}),
        ("BBP", {"player": 1}),
        ("BPPTPT", {"player": 3}),
        ("B" * 9, {"banker": 5}),
    ],
)
def test_dragon_presses_a_streak_that_ties_do_not_break(outcomes, units):
    assert bets("dragon", outcomes) == units


@pytest.mark.parametrize(("outcomes", "side"), [("PB", "player"), ("BPT", "banker")])
def test_chop_backs_the_side_that_lost_last(outcomes, side):
    seen = {bet for seed in range(30) for bet in bets("chop", outcomes, seed).items()}
    assert seen == {(side, 1), (side, 2), (side, 3)}


def test_longshot_adds_one_side_bet_and_tries_them_all():
    tries = [bets("longshot", "", seed) for seed in range(30)]
    assert all(list(units.values()) == [1, 1] for units in tries)
    assert set().union(*tries) == CLASSIC_BETS.keys()
