import pytest

from table.rules.shoe import Shoe

# Every hand from these is two naturals, and so four cards long.
NINES = Shoe(("9S",) * 416)


def starts_from(shoe, position):
    """Where each hand starts, up to and with the last."""
    starts = [position]
    while not shoe.is_last_hand(starts[-1]):
        starts.append(starts[-1] + shoe.hand_at(starts[-1]).size)
    return starts


@pytest.mark.parametrize(
    ("rank", "burned"), list(zip("A23456789TJQK", [*range(1, 10), 10, 10, 10, 10], strict=True))
)
def test_the_first_card_says_how_many_more_are_burned(rank, burned):
    shoe = Shoe((rank + "H", *NINES.cards[1:]))
    assert (shoe.burned, shoe.first_position) == (burned, burned + 1)


def test_the_cut_card_has_fourteen_cards_behind_it():
    assert not NINES.cut_card_is_out(402)
    assert NINES.cut_card_is_out(403)


@pytest.mark.parametrize("start", [399, 400, 401])
def test_a_cut_card_in_mid_hand_means_one_more_hand(start):
    assert starts_from(NINES, start) == [start, start + 4]


def test_a_cut_card_before_a_hands_first_card_makes_that_hand_the_last():
    assert starts_from(NINES, 398) == [398, 402]
    assert starts_from(NINES, 402) == [402]


def test_the_longest_hands_after_the_cut_card_still_find_their_cards():
    tens = Shoe(("TS",) * 416)
    assert starts_from(tens, 401) == [401, 407]
    assert tens.hand_at(407).size == 6


def test_a_rehearsal_has_no_burn_and_no_cut_card_and_runs_dry():
    shoe = Shoe(("9S",) * 11, rehearsal=True)
    assert (shoe.burned, shoe.first_position) == (0, 0)
    assert not any(map(shoe.is_last_hand, range(12)))
    assert [shoe.can_deal(position) for position in (0, 4, 7, 8)] == [True, True, True, False]
