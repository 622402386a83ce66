"""Some tables on one clock, and guests who press Play now."""

from random import Random

from table.play.house import guests
from table.play.lobby import play_now
from tests.rig.felt import Clock, Felt, Visitor


class Lobby:
    def __init__(self):
        self.clock, self.chance, self.most_tables, self.felts = Clock(), Random(1), 500, {}

    def table(self, cards=None, **settings):
        felt = Felt(cards, clock=self.clock, **settings)
        return self.felts.setdefault(felt.pk, felt)

    def place(self, guest=None):
        guest = guest or guests.welcome("Mei")[0]
        return play_now.place(guest, self.most_tables, self.clock, self.chance)

    def play(self, guest=None):
        """The guest at the table where they were seated, with no socket yet."""
        guest = guest or guests.welcome("Mei")[0]
        row, seated = self.place(guest)
        assert seated
        felt = self.felts.get(row.pk) or self.table(opened=row)
        felt.decide()
        return Visitor(felt, guest, None)
