"""A night in which everything happens once, on a clock that the test moves."""

from datetime import UTC, datetime, timedelta
from random import Random

from table.models import Table
from table.play import commands, pit
from table.play.changes import changing
from table.play.hand import shuffling, steps
from table.play.house import guests
from table.play.pit import chips, floor, nights, tournaments
from tests.books.evening import BANKER_WINS, PLAYER_WINS, TIE, UNDEALT

# Banker wins with a three-card 7, over Player's 5.
DRAGON = "KS 2H KD AC 5S 4H"


class Party:
    def __init__(self, seed=1, now=datetime(2030, 1, 1, 20, tzinfo=UTC)):
        self.now, self.chance = now, Random(seed)

    def clock(self):
        return self.now

    def order(self, reason="A misdeal"):
        return pit.Order("boss", reason, clock=self.clock, chance=self.chance)

    def at(self, table):
        return changing(table.pk, self.clock, self.chance)

    def night(self, heads=20, **settings):
        settings = {"pace": 0, "betting_seconds": 3600, **settings}
        return nights.start_night(self.order(), "Gala", heads, settings)

    def open(self, slug, cards, **settings):
        row = Table(slug=slug, **{"pace": 0, "betting_seconds": 3600, **settings})
        return pit.open_table(row, cards and cards.split(), self.clock, self.chance)

    def change(self, table, **settings):
        pit.change_table(table.pk, settings, self.clock, self.chance, self.order())

    def do(self, table, guest, command):
        with self.at(table) as locked:
            commands.perform(locked, guest.pk, command)

    def seat(self, table, name, seat):
        guest = guests.welcome(name)[0]
        self.do(table, guest, commands.Sit(seat))
        return guest

    def bet(self, table, guest, **stakes):
        with self.at(table) as locked:
            bets = {key: 100 * stake for key, stake in stakes.items()}
            commands.perform(locked, guest.pk, commands.Bet(locked.round.hand, bets))

    def deal(self, table):
        with self.at(table) as locked:
            steps.call_time(locked)
        self.now += timedelta(minutes=1)

    def step(self, table):
        """Go to the table's next deadline."""
        with self.at(table) as locked:
            self.now = locked.round.wake_at
        with self.at(table) as locked:
            return locked.round

    def void(self, table, reason="A misdeal"):
        with self.at(table) as locked:
            hand = locked.round.hand
        floor.void(self.order(reason), table.pk, hand)
        self.now += timedelta(seconds=1)


def play_at_a_table_with_boxes(party):
    """Hand 1 wins and is reversed, 2 pushes, 3 is void with two cards shown, and 4 wins."""
    cards = f"{BANKER_WINS} {TIE} {PLAYER_WINS} {BANKER_WINS} {UNDEALT}"
    table = party.open("boxes", cards, commission_boxes=True, squeeze="off")
    eve = party.seat(table, "Eve", 1)
    party.bet(table, eve, banker=100, tie=5)
    party.deal(table)
    chips.give(party.order("Her birthday"), eve.stacks.get(), 5000)
    party.bet(table, eve, banker=10)
    party.deal(table)
    party.change(table, pace=1)
    party.bet(table, eve, player=30)
    with party.at(table) as locked:
        steps.call_time(locked)
    while party.step(table).turned < 2:
        pass
    party.change(table, pace=0)
    party.void(table, "A drink was spilled")
    party.do(table, eve, commands.Leave())
    party.do(table, eve, commands.Sit(2))
    party.bet(table, eve, banker=20)
    party.deal(table)
    chips.give(party.order("Given twice"), eve.stacks.get(), -1000)
    chips.reverse(party.order("The wrong guest's bet"), table.hands.get(number=1))
    return table, eve


def play_ez_and_then_standard(party):
    """The same cards and bets in two games: Banker pushes in one, and wins in the other."""
    table = party.open("ez", f"{DRAGON} {DRAGON} {UNDEALT}", game="ez", side_bets=["dragon_7"])
    fay = party.seat(table, "Fay", 1)
    party.bet(table, fay, banker=100, dragon_7=5)
    party.deal(table)
    party.change(table, game="standard", side_bets=[])
    party.bet(table, fay, banker=100)
    party.deal(table)
    return table, fay


def play_a_night(party):
    """Ann changes tables, a hand of hers is reversed, and Bo sits out a tournament."""
    night = party.night()
    one, two = night.tables.all()
    ann, bo = party.seat(one, "Ann", 1), party.seat(one, "Bo", 2)
    party.do(one, party.seat(one, "Cy", 3), commands.Leave())
    party.void(one)
    with party.at(one) as locked:
        shuffling.contribute(locked, locked.stack_of(ann.pk), 1, "ab" * 32)
    party.bet(one, ann, tie=10)
    party.deal(one)
    floor.new_shoe(party.order(), one.pk)
    party.do(one, ann, commands.Leave())
    party.do(two, ann, commands.Sit(1))
    chips.reverse(party.order(), one.hands.get())
    tournaments.start_tournament(party.order(), night, 2, 500)
    for _ in range(2):
        party.bet(two, ann, tie=10)
        party.deal(two)
        party.deal(one)
    tournaments.end_tournament(party.order(), night)
    return night, ann, bo
