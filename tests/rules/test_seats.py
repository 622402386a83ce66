import pytest

from table.rules.seats import SEATS, base_dealer, next_seat


def test_there_are_ten_seats_and_no_seat_four():
    assert SEATS == (1, 2, 3, 5, 6, 7, 8, 9, 10, 11)


def test_each_base_dealer_has_five_seats():
    assert [base_dealer(seat) for seat in SEATS] == ["low"] * 5 + ["high"] * 5


def test_the_shoe_goes_round_a_full_table_in_order():
    assert [next_seat(seat, SEATS) for seat in SEATS] == [2, 3, 5, 6, 7, 8, 9, 10, 11, 1]


@pytest.mark.parametrize(
    ("after", "among", "seat"),
    [(2, {1, 2, 9}, 9), (9, {2, 5, 9}, 2), (7, {6}, 6), (3, {3}, None), (3, set(), None)],
)
def test_the_shoe_skips_empty_seats(after, among, seat):
    assert next_seat(after, among) == seat
