"""A club's seasons and records, in the same few queries however many nights it has had.

A guest who is banned or erased is shown nowhere, but whoever beat them keeps the point.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from django.db.models import Exists, F, Max, OuterRef, QuerySet, Sum

from table.books import standings
from table.books.evenings.lines import Award
from table.books.moment import one_moment
from table.models import Club, Guest, Night, Phase, Stack, Table, Tournament, Wager
from table.models.guests import A_PERSON


@dataclass(slots=True)
class Member:
    tag: int
    name: str
    portrait: int | None
    place: int = 0
    points: int = 0
    nights: int = 0
    net: int = 0


class Finish(NamedTuple):
    tag: int
    points: int
    net: int
    won: bool


@dataclass(frozen=True, slots=True)
class History:
    seasons: dict[int, list[Member]]
    """The standings of each that has any."""
    winners: dict[int, list[Guest]]
    """Of each closed night."""
    records: list[Award]


def with_state(nights: QuerySet[Night]) -> QuerySet[Any]:
    """Each gains `closed`: it is over, and its last hands are settled."""
    in_play = Table.objects.filter(night=OuterRef("pk")).exclude(round__phase=Phase.CLOSED)
    return nights.annotate(closed=~Exists(in_play))


def of_club(club: Club) -> History:
    closed = with_state(club.nights.order_by()).filter(closed=True)
    with one_moment():
        season_of = dict(closed.values_list("pk", "season"))
        finishes = _finishes(closed)
        came = Stack.objects.filter(table__night__club=club).values("guest")
        shown = Guest.objects.filter(pk__in=came, style="", banned=False, erased=False)
        guests = {guest.pk: guest for guest in shown.filter(same_as=None)}
        best_hand = _best_hand(closed, shown.filter(same_as=None))
    seasons: dict[int, dict[int, Member]] = defaultdict(dict)
    kept = {night: [one for one in own if one.tag in guests] for night, own in finishes.items()}
    for night, own in kept.items():
        for tag, points, net, _ in own:
            blank = Member(tag, guests[tag].name, guests[tag].portrait)
            member = seasons[season_of[night] or 0].setdefault(tag, blank)
            member.points, member.net = member.points + points, member.net + net
            member.nights += 1
    return History(
        {season: _placed(list(members.values())) for season, members in seasons.items()},
        {night: [guests[one.tag] for one in own if one.won] for night, own in kept.items()},
        _records([one for _, own in sorted(kept.items()) for one in own], best_hand, guests),
    )


def _finishes(nights: QuerySet[Night]) -> dict[int, list[Finish]]:
    """Of everyone who had a bet settled: 1 point, and 1 for each such guest behind them."""
    stacks = Stack.objects.filter(A_PERSON, table__night__in=nights).annotate(
        played=Exists(Wager.objects.filter(stack=OuterRef("pk")))
    )
    nets: dict[int, Counter[int]] = defaultdict(Counter)
    players: dict[int, set[int]] = defaultdict(set)
    for night, tag, net, played in stacks.values_list("table__night", "guest", "net", "played"):
        nets[night][tag] += net
        if played:
            players[night].add(tag)
    entrants = _last_tournaments(nights)
    finishes = {}
    for night, tags in players.items():
        places = entrants.get(night)
        rank = {tag: -nets[night][tag] if places is None else places.get(tag, inf) for tag in tags}
        ranks = sorted(rank.values())
        finishes[night] = [
            Finish(
                tag, 1 + len(ranks) - bisect_right(ranks, own), nets[night][tag], own == ranks[0]
            )
            for tag, own in sorted(rank.items())
        ]
    return finishes


def _last_tournaments(nights: QuerySet[Night]) -> dict[int, dict[int, int]]:
    """Each guest's place, by night."""
    held = standings.dealt(Tournament.objects.filter(night__in=nights, qualifying=None))
    last = held.filter(pk__in=held.values("night").annotate(last=Max("pk")).values("last"))
    placed = standings.of_tournaments(last, among=A_PERSON)
    return {
        night: {row.tag: row.place for row in placed.get(pk, [])}
        for pk, night in last.values_list("pk", "night")
    }


def _placed(members: list[Member]) -> list[Member]:
    members.sort(key=lambda one: (-one.points, -one.net, one.tag))
    firsts: dict[tuple[int, int], int] = {}
    for place, member in enumerate(members, start=1):
        member.place = firsts.setdefault((member.points, member.net), place)
    return members


def _best_hand(nights: QuerySet[Night], guests: QuerySet[Guest]) -> list[tuple[int, int]]:
    wagers = Wager.objects.filter(
        stack__table__night__in=nights, stack__guest__in=guests, hand__reversal=None
    )
    hands = wagers.values_list("stack__guest", "hand").annotate(net=Sum(F("returned") - F("stake")))
    return [(tag, int(net)) for tag, _, net in hands.order_by("-net", "hand", "-stack__net")[:1]]


def _records(
    finishes: list[Finish], best_hand: list[tuple[int, int]], guests: dict[int, Guest]
) -> list[Award]:
    feats = {
        "biggest_win": best_hand,
        "best_night": [(one.tag, one.net) for one in finishes],
        "most_wins": Counter(one.tag for one in finishes if one.won).most_common(1),
        "most_nights": Counter(one.tag for one in finishes).most_common(1),
    }
    best = {name: max(own, key=lambda feat: feat[1]) for name, own in feats.items() if own}
    return [
        Award(name, tag, guests[tag].name, value, guests[tag].portrait)
        for name, (tag, value) in best.items()
        # After one night, everyone has played the most.
        if value > 1
    ]
