import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from table.rules import roads
from table.rules.hand import Side
from tests.rules.hands import dealt, shoe_of

DATA = Path(__file__).parents[1] / "data" / "roads.json"
BOARDS = json.loads(DATA.read_text(encoding="utf-8"))["boards"]


def streaks(lengths):
    return "".join("BP"[number % 2] * length for number, length in enumerate(lengths))


# Even shoes seldom grow one dragon into another, so half of these are nothing but dragons.
shoes = st.text("BPT", max_size=104) | st.lists(st.integers(1, 16), max_size=14).map(streaks)
# Each dragon turns a row earlier than the last, until one has to turn in the top row.
STACKED_DRAGONS = streaks([16, 14, 12, 10, 8, 6, 4, 3, 2, 9])


def all_roads(outcomes):
    hands = shoe_of(outcomes)
    return {"big": roads.big_road(hands), **roads.derived_roads(hands)}


def cells(marks):
    return [(mark.col, mark.row) for mark in marks]


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board["outcomes"][:12])
def test_the_roads_match_the_reference_boards(board):
    drawn = all_roads(board["outcomes"])
    big = [[mark.col, mark.row, mark.side[0].upper(), mark.ties] for mark in drawn.pop("big")]
    assert big == board["big_road"]
    for name in ("big_eye", "small", "cockroach"):
        assert "".join(mark.colour[0].upper() for mark in drawn[name]) == board[name]


def test_beads_fill_each_column_from_the_top():
    assert [roads.bead_cell(n) for n in (0, 5, 6, 13)] == [(0, 0), (0, 5), (1, 0), (2, 1)]


def test_ties_before_any_mark_are_counted_on_the_first():
    assert all_roads("TT")["big"] == []
    assert [mark.ties for mark in all_roads("TTBTPB")["big"]] == [3, 0, 0]


def test_a_dragon_turns_right_at_the_bottom_and_the_next_turns_above_it():
    drawn = cells(all_roads(streaks([8, 7, 1]))["big"])
    assert drawn[5:8] == [(0, 5), (1, 5), (2, 5)]
    assert drawn[12:] == [(1, 4), (2, 4), (3, 4), (2, 0)]


def test_a_streak_after_a_tail_in_the_top_row_starts_beyond_it():
    drawn = cells(all_roads(streaks([20, 16, 14, 12, 10, 3, 1]))["big"])
    assert drawn[-4:] == [(5, 0), (6, 0), (7, 0), (8, 0)]


def test_a_mark_carries_its_hands_pairs_and_the_counts_add_up():
    hands = [dealt("K4K5"), dealt("4K5K"), dealt("4949"), dealt("43JT25")]
    assert [mark.pairs for mark in roads.big_road(hands)] == [(Side.PLAYER,), (Side.BANKER,), ()]
    assert roads.counts(hands) == {
        "banker": 2,
        "player": 1,
        "tie": 1,
        "player_pair": 2,
        "banker_pair": 2,
        "natural": 3,
    }


@given(shoes)
@example(STACKED_DRAGONS)
@example("BP" * 52)
@example(streaks([7] * 15))
def test_no_two_marks_share_a_cell_whatever_the_shoe(outcomes):
    drawn = all_roads(outcomes)
    assert len(drawn["big"]) == len(outcomes.replace("T", ""))
    for marks in drawn.values():
        assert len(set(cells(marks))) == len(marks)
        assert all(mark.col >= 0 and 0 <= mark.row < 6 for mark in marks)


@given(shoes, st.integers(0, 104))
@example(STACKED_DRAGONS, 70)
def test_earlier_marks_never_move(outcomes, hands):
    later = all_roads(outcomes)
    for name, marks in all_roads(outcomes[:hands]).items():
        assert cells(later[name])[: len(marks)] == cells(marks)


@given(shoes, st.sampled_from("BP"))
@example(STACKED_DRAGONS, "P")
def test_a_win_adds_to_each_road_just_what_asking_it_foretold(outcomes, winner):
    side = Side.BANKER if winner == "B" else Side.PLAYER
    before, after = all_roads(outcomes), all_roads(outcomes + winner)
    assert after["big"][:-1] == before["big"]
    assert after["big"][-1].side is side
    for name, colour in roads.ask(shoe_of(outcomes), side).items():
        kept, added = after[name][: len(before[name])], after[name][len(before[name]) :]
        assert kept == before[name]
        assert [mark.colour for mark in added] == ([colour] if colour else [])


@given(shoes)
def test_a_tie_changes_only_the_count_on_the_latest_mark(outcomes):
    expected = all_roads(outcomes)
    expected["big"][-1:] = [replace(mark, ties=mark.ties + 1) for mark in expected["big"][-1:]]
    assert all_roads(outcomes + "T") == expected
