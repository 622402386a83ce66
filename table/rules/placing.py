"""The order of a tournament with a final, in which no place is shared."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Course(NamedTuple):
    """One guest's way through one round."""

    net: int
    after_each_hand: Sequence[int]


def order(
    arrivals: Sequence[int], qualifying: Mapping[int, Course], final: Mapping[int, Course]
) -> list[int]:
    """Finalists first. Of equals, whoever was ahead a hand earlier, then the first to come."""
    ranked = _by_round(arrivals, qualifying)
    finalists = _by_round([tag for tag in ranked if tag in final], final)
    return finalists + [tag for tag in ranked if tag not in final]


def _by_round(tags: Sequence[int], courses: Mapping[int, Course]) -> list[int]:
    """Those who were equal throughout keep their order."""
    hands = max((len(course.after_each_hand) for course in courses.values()), default=0)

    def latest_first(tag: int) -> list[int]:
        net, earlier = courses[tag]
        # A table that has played fewer hands has stood still since.
        return [net] * (1 + hands - len(earlier)) + [*reversed(earlier)]

    return sorted(tags, key=latest_first, reverse=True)
