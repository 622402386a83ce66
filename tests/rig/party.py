"""A night of some tables, played in this process on one clock."""

import itertools
from random import Random

from table.books import standings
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

    def signal(self, hands=3, stack=100):
        return self.host(tournaments.start_tournament, self.night, hands, stack)

    def purse(self, visitor):
        return self.night.purses.get(guest=visitor.guest).chips / CHIP

    @property
    def tournament(self):
        return self.night.tournaments.latest("pk")

    @property
    def standings(self):
        return _rows(standings.of_night(self.night))

    @property
    def podium(self):
        return _rows(standings.of_tournament(self.tournament))


def _rows(ranked):
    return [(row.place, row.name, row.net / CHIP) for row in ranked]
