"""Guests who remember all that they were told, so that the house can be held to it."""

import itertools
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed

from tests.rig.client import PATIENCE, Client
from tests.rig.server import eventually

_slips = itertools.count()
_order = itertools.count()


def new_slip():
    """Unlike those before it, so that a lost bet cannot pass for the one that it replaced."""
    number = next(_slips)
    side = ("banker", "player")[number % 2]
    return {side: (5 + number % 97) * 100, "tie": (1 + number % 7) * 100}


class Guest(Client):
    """One socket. `earlier` is the one that it replaces."""

    def __init__(self, server, slug, cookie, earlier=None):
        self.slug, self.earlier, self.slips = slug, earlier, []
        super().__init__(server, slug, cookie)
        self.tag = self.snapshot["you"].get("tag")

    def send(self, type_, **fields):
        id_ = super().send(type_, **fields)
        if type_ == "bet":
            self.slips.append({"order": next(_order), "id": id_, **fields})
        return id_

    def bet(self, hand):
        """The code of the refusal, or "ok"."""
        return self.ask("bet", hand=hand, bets=new_slip()).get("code", "ok")

    def was_told_ok(self, hand):
        """For a bet on that hand."""
        accepted = {answer["id"] for answer in self.all("ok")}
        here = any(slip["hand"] == hand and slip["id"] in accepted for slip in self.slips)
        return here or bool(self.earlier and self.earlier.was_told_ok(hand))

    def hears(self, type_, **fields):
        """The first such message on this socket, whether or not it has come yet."""
        return self.heard[self._find(0, {"type": type_, **fields})]

    @property
    def version(self):
        return next(one["version"] for one in reversed(self.heard) if "version" in one)

    def catches_up_with(self, other):
        """By listening alone: a command would make its own process look at the table."""
        eventually(lambda: self.listen() or self.version >= other.version, PATIENCE)

    def listen(self):
        with suppress(TimeoutError, ConnectionClosed):
            while True:
                self.heard += json.loads(self.socket.recv(0))

    def open_hand(self):
        """The number of the hand that is open for bets, once one is."""
        seen = self.sync()
        if seen["phase"] == "betting":
            return seen["hand"]
        return self.hears("betting", hand=seen["hand"] + 1)["hand"]


def play_a_hand(*guests):
    """All who are seated at one table. A bet that was sent before a fault is left to stand."""
    hand = guests[0].open_hand()
    for guest in guests:
        seen = guest.sync()
        if not any(seat["bets"] for seat in seen["seats"] if seat["tag"] == guest.tag):
            assert not guest.was_told_ok(hand), "An acknowledged bet has gone from the table."
            assert guest.bet(hand) == "ok"
        for other in guests:
            other.catches_up_with(guest)
    play_out(hand, *guests)


def play_out(hand, *guests):
    for guest in guests:
        # One who was ready before a fault may find that the others have closed the bets.
        assert guest.ask("ready", hand=hand).get("code") in (None, "bets_closed")
    for guest in guests:
        guest.hears("result", hand=hand)
        guest.hears("betting", hand=hand + 1)


@contextmanager
def playing(*guests):
    """Each guest changes their bet and says Ready, hand after hand, until they are cut off."""
    stop = threading.Event()

    def play(guest):
        with suppress(ConnectionClosed):
            while not stop.wait(0.1):
                id_ = guest.send("sync")
                if guest.answer(id_)["type"] == "ok":
                    hand = guest.all("snapshot")[-1]["hand"]
                    guest.send("bet", hand=hand, bets=new_slip())
                    guest.bet(hand)
                    guest.ask("ready", hand=hand)

    with ThreadPoolExecutor(len(guests)) as pool:
        players = [pool.submit(play, guest) for guest in guests]
        try:
            yield
        finally:
            stop.set()
    for player in players:
        player.result()


def see_results(*guests, hands=2):
    """Wait, while they are `playing`, until each has seen so many more hands."""
    wanted = {guest: len(guest.all("result")) + hands for guest in guests}
    eventually(lambda: all(len(guest.all("result")) >= wanted[guest] for guest in guests), 60)
