"""Shoes played at a stored table, to their several ends."""

from django.test import Client

from table.play.pit import Order, floor
from tests.rig.felt import Felt

MINE, THEIRS = "ab" * 32, "cd" * 32


class Watched(Felt):
    """`heard` is all that a browser would be sent: it has a snapshot wherever one is due."""

    def __init__(self, *cards, **settings):
        super().__init__(*cards, **settings)
        self.heard = [self.snapshot]

    @property
    def snapshot(self):
        return {**super().snapshot, "you": {"seat": None}}

    def host(self, action, *details):
        action(Order("host", "A test", clock=self.clock, chance=self.chance), self.row.pk, *details)
        self.decide()
        self.heard.append(self.snapshot)

    def void(self):
        self.host(floor.void, self.hand)

    def new_shoe(self):
        self.host(floor.new_shoe)

    def fetch(self, number=1):
        return Client().get(f"/api/tables/{self.row.slug}/shoes/{number}")

    def record(self, number=1):
        return self.fetch(number).json()


def hand(felt, guest, **bets):
    guest.bet(**bets)
    felt.play(guest)


def cut_by_hand(felt, guest, position):
    guest.ready()
    guest.do("cut", shoe=felt.round.shoe.number, position=position)


def eventful():
    """Hands 1, 3, 5 and 7 are void: before the cut, in a squeeze, with no card, and face down."""
    felt = Watched(commission_boxes=True, seed=3)
    mei, bo = felt.seat(3, 8)
    mei.do("contribute", shoe=1, entropy=MINE)
    bo.do("contribute", shoe=1, entropy=THEIRS)
    bo.do("sit_out", out=True)
    felt.void()
    mei.bet(banker=25, tie=5)
    cut_by_hand(felt, mei, 200)
    felt.play()
    mei.bet(player=10)
    mei.ready()
    felt.until("squeeze")
    mei.do("turn", hand=3, side="player", index=0)
    mei.do("lift", hand=3, side="player", index=1)
    felt.void()
    hand(felt, mei, banker=40, player_pair=2)
    felt.void()
    hand(felt, mei, player=15)
    mei.ready()
    felt.until("dealt")
    felt.void()
    return felt


def whole(**settings):
    felt = Watched(pace=0, stack=100_000, **settings)
    [mei] = felt.seat(5)
    bets = dict.fromkeys(["banker", "tie", *settings.get("side_bets", [])], 5)
    while felt.round.shoe.number == 1:
        hand(felt, mei, **bets)
    return felt


def void_last_hand():
    felt = Watched(pace=0, seed=2)
    [mei] = felt.seat(1)
    while not felt.snapshot["supply"]["last_hand"]:
        felt.play(mei)
    felt.change(pace=1)
    mei.ready()
    felt.until("card")
    felt.void()
    return felt


def closed_after_changing_game():
    felt = Watched(pace=0, seed=4)
    [mei] = felt.seat(11)
    for game in ("standard", "no_commission", "ez"):
        felt.change(game=game)
        for _ in range(3):
            hand(felt, mei, banker=20)
    felt.change(closed=True)
    return felt


def never_cut():
    felt = Watched()
    felt.guest(seat=2).do("contribute", shoe=1, entropy=MINE)
    felt.new_shoe()
    return felt


def closed_unplayed():
    felt = Watched()
    felt.change(closed=True)
    return felt
