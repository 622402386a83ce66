"""How fast newcomers are let in, on a clock that the test moves."""

import asyncio

import pytest

from table.live.crowds import intake, strain, usher
from table.live.crowds.usher import Usher
from table.live.wire.protocol import Close
from tests.rig.wires import Wire, in_a_house, until

pytestmark = [pytest.mark.usefixtures("east"), pytest.mark.server("daphne")]


@pytest.fixture(autouse=True)
def any_socket_is_a_crowd_and_the_strain_stands_still(monkeypatch):
    monkeypatch.setattr(usher, "FEWEST_SOCKETS", 0)
    monkeypatch.setattr(strain.Strain, "note", lambda *_: None)


class Rush:
    """Newcomers who all come at once, to a process that can take `pace` of them a second."""

    def __init__(self, house, newcomers, pace):
        self.now, self.usher = 0.0, Usher(house)
        asyncio.get_running_loop().time = lambda: self.now
        self.usher.strain.pace = pace
        self.wires = [Wire(house, "east", usher=self.usher) for _ in range(newcomers)]

    async def after(self, seconds):
        """How many are in, are waiting, and were turned away."""
        for step in [0] + [1 / 32] * round(seconds * 32):
            self.now += step
            for _ in range(len(self.wires)):
                await asyncio.sleep(0)
        refused = sum(wire.closed == Close.TOO_MANY_WATCHERS for wire in self.wires)
        return self.usher.sockets, self.usher._intake.waiting, refused


def test_a_rush_comes_in_at_the_pace_of_the_moment():
    async def play(house):
        rush = Rush(house, 100, pace=16)
        assert await rush.after(0) == (10, 90, 0)
        assert await rush.after(1) == (26, 74, 0)
        rush.usher.strain.pace = 64
        assert await rush.after(1) == (90, 10, 0)

    in_a_house(play)


def test_a_line_that_is_too_long_is_a_full_house_and_nobody_waits_in_it_for_ever():
    async def play(house):
        rush = Rush(house, 100, pace=0)
        rush.usher.strain.level = 0.99
        assert await rush.after(0) == (10, 40, 50)
        assert rush.usher.is_full
        assert (await rush.after(intake.WAITS_SECONDS))[1:] == (0, 90)
        assert not rush.usher.is_full

    in_a_house(play)


def test_those_in_line_are_told_at_once_when_the_room_runs_out():
    async def play(house):
        rush = Rush(house, 50, pace=0)
        await rush.after(0)
        rush.usher.strain.has_room = lambda _: False
        assert await rush.after(0.1) == (10, 0, 40)

    in_a_house(play)


def test_a_seated_guest_and_the_host_pass_the_line(seated, host):
    async def play(house):
        door = Usher(house)
        door.strain.pace = 0
        crowd = [Wire(house, "east", usher=door) for _ in range(30)]
        await until(lambda: door._intake.waiting)
        ahead = [
            Wire(house, "east", seated, usher=door),
            Wire(house, "east", usher=door, cookies=host),
        ]
        assert [(await one).closed for one in ahead] == [None, None]
        assert sum(bool(one.frames) for one in crowd) <= intake.AT_ONCE

    in_a_house(play)
