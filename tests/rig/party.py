"""A night of some tables, played in this process on one clock."""

import itertools
from random import Random

from table.books import standings
from table.leaderboard import board
from table.leaderboard.venues import Venue
from table.models import Night
from table.play.pit import tournaments
from table.rules.amounts import CHIP
from tests.rig.felt import Clock, Felt, Hosted

_numbers = itertools.count(1)


class Party(Hosted):
    """Every table is dealt the same `cards`."""

    def __init__(self, cards=None, *, tables=2, seed=1, stack=1000, **settings):
        self.clock, self.chance = Clock(), Random(seed)
        self.night = Night.objects.create(
            slug=f"party-{next(_numbers)}", name="Party", stack=stack, opened_at=self.clock()
        )
        shared = {"clock": self.clock, "night": self.night, "stack": stack, **settings}
        self.felts = [
            Felt(cards, seed=seed + n, name=f"Table {n + 1}", **shared) for n in range(tables)
        ]

    def decide(self):
        for felt in self.felts:
            felt.decide()

    def signal(self, hands=3, stack=100, final=None, **options):
        """A `final` is its seats and hands."""
        final = final and tournaments.FinalTable(*final)
        start = tournaments.start_tournament
        return self.host(start, self.night, hands, stack, final=final, **options)

    def purse(self, visitor):
        return self.night.purses.get(guest=visitor.guest).chips / CHIP

    @property
    def tournament(self):
        return self.night.contests.last()

    @property
    def board(self):
        return board.work_out(Venue(is_night=True, pk=self.night.pk))

    @property
    def standings(self):
        return _rows(standings.of_night(self.night))

    @property
    def podium(self):
        return _rows(standings.of_tournament(self.tournament))


def _rows(ranked):
    return [(row.place, row.name, row.net / CHIP) for row in ranked]


def hand(bets):
    """Each of these guests makes their bets, in chips, and then all say Ready."""
    for visitor, own in bets.items():
        visitor.bet(**own)
    for visitor in bets:
        visitor.ready()
