"""Each guest's way through a night, hand by hand, and the awards that follow from it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Final, NamedTuple

from django.db.models import F, Max, Sum

from table.books.standings import Standing
from table.models import Entry, Night, Wager

POINTS_A_LINE: Final = 48


class Turn(NamedTuple):
    """One hand that a guest bet on, or one forfeit."""

    at: datetime
    net: int
    odds: int = 0
    """The longest that a bet of theirs was paid at, to 1."""
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class Award:
    award: str
    tag: int
    name: str
    value: int
    portrait: int | None
    house: str = ""


def turns(night: Night) -> dict[int, list[Turn]]:
    """By guest, in order. A reversed hand counts for nothing."""
    found: dict[int, list[Turn]] = defaultdict(list)
    gain = F("returned") - F("stake")
    wagers = Wager.objects.filter(stack__table__night=night, hand__reversal=None)
    hands = wagers.values_list("stack__guest", "hand", "hand__settled_at").order_by("hand")
    for tag, _, at, net, odds in hands.annotate(net=Sum(gain), odds=Max(gain / F("stake"))):
        found[tag].append(Turn(at, int(net), int(odds)))
    forfeits = Entry.objects.filter(stack__table__night=night, kind=Entry.Kind.FORFEIT)
    for tag, at, amount in forfeits.values_list("stack__guest", "at", "amount"):
        found[tag].append(Turn(at, -amount, forfeit=True))
    return {tag: sorted(own, key=lambda turn: turn.at) for tag, own in found.items()}


def lines(by_guest: Mapping[int, list[Turn]]) -> dict[int, list[int]]:
    """Each guest's net at the same few moments, from nothing to their result.

    The moments are spaced by hands and not by the clock, so a dinner break takes no room.
    """
    times = sorted({turn.at for own in by_guest.values() for turn in own})
    points = min(len(times), POINTS_A_LINE)
    point_of = {time: -(-(rank + 1) * points // len(times)) for rank, time in enumerate(times)}
    drawn = {}
    for tag, own in by_guest.items():
        steps = [0] * (points + 1)
        for turn in own:
            steps[point_of[turn.at]] += turn.net
        drawn[tag] = list(accumulate(steps))
    return drawn


def _wins(own: list[Turn]) -> Iterator[int]:
    return (turn.net for turn in own)


def _runs(own: list[Turn]) -> Iterator[int]:
    """As on the big road, a push neither adds to a run nor ends it."""
    run = 0
    for turn in own:
        if turn.net and not turn.forfeit:
            run = run + 1 if turn.net > 0 else 0
        yield run


def _comebacks(own: list[Turn]) -> Iterator[int]:
    """How far they have climbed from their lowest, once that was a loss."""
    lowest = 0
    for net in accumulate(_wins(own)):
        lowest = min(lowest, net)
        yield net - lowest if lowest else 0


def _long_shots(own: list[Turn]) -> Iterator[int]:
    return (turn.odds for turn in own)


# How each is measured after every turn, and the least that earns it.
AWARDS: Final[dict[str, tuple[Callable[[list[Turn]], Iterator[int]], int]]] = {
    "biggest_win": (_wins, 1),
    "longest_run": (_runs, 2),
    "best_comeback": (_comebacks, 1),
    "long_shot": (_long_shots, 2),
}


def awards(by_guest: Mapping[int, list[Turn]], guests: Iterable[Standing]) -> list[Award]:
    """Of equal feats the earlier has it, and then whoever stands higher."""
    playing = [(guest, by_guest[guest.tag]) for guest in guests if guest.tag in by_guest]
    given = []
    for award, (measure, least) in AWARDS.items():
        feats = [
            (value, turn.at, guest)
            for guest, own in playing
            for turn, value in zip(own, measure(own), strict=True)
            if value >= least
        ]
        if feats:
            value, _, guest = min(feats, key=lambda feat: (-feat[0], feat[1]))
            given.append(Award(award, guest.tag, guest.name, value, guest.portrait, guest.house))
    return given
