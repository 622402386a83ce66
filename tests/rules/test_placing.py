from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from table.rules.placing import Course, order


def course(*results):
    return Course(sum(results), [*accumulate(results)])


def test_of_equals_the_one_who_was_ahead_most_lately_is_ahead():
    first = {1: course(30, -20, 0), 2: course(-10, 30, -10), 3: course(0, 20, -10)}
    assert order([1, 2, 3], first, {}) == [3, 2, 1]


def test_those_who_were_equal_throughout_go_by_who_came_first():
    assert order([3, 1, 2], dict.fromkeys([1, 2, 3], course(5, -5)), {}) == [3, 1, 2]


def test_a_table_that_was_stopped_sooner_has_stood_still_since():
    first = {1: course(5, 5), 2: course(10), 3: course(20, -10), 4: course()}
    assert order([4, 1, 2, 3], first, {}) == [3, 2, 1, 4]


def test_a_finalist_who_lost_everything_is_ahead_of_a_leader_who_did_not_play_it():
    first = {1: course(900), 2: course(20), 3: course(10)}
    assert order([1, 2, 3], first, {2: course(-1000), 3: course(-990)}) == [3, 2, 1]


rounds = st.lists(st.integers(-1, 1), min_size=2, max_size=2)


@given(st.lists(st.tuples(rounds, st.none() | rounds), max_size=8))
def test_the_order_is_that_of_looking_back_a_hand_at_a_time_through_both_rounds(guests):
    def looking_back(tag):
        first, final = guests[tag]
        return final is not None, [*accumulate(first), *accumulate(final or [])][::-1], -tag

    tags = range(len(guests))
    first = {tag: course(*guests[tag][0]) for tag in tags}
    final = {tag: course(*guests[tag][1]) for tag in tags if guests[tag][1]}
    assert order(tags, first, final) == sorted(tags, key=looking_back, reverse=True)
