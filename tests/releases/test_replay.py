"""What a replay allows, and what it fails on."""

import json

import pytest

from tests.releases.conversation import Broken, Ear
from tests.releases.likeness import pattern

SNAPSHOT = {"type": "snapshot", "version": 4, "seats": [{"seat": 3, "away": False}]}
BETS = {"type": "bets", "version": 5, "stack": 97500, "closes_at": 1_798_173_660_000}
OK = {"type": "ok", "id": "7"}


class Socket:
    def __init__(self, frames):
        self.frames = list(frames)

    def recv(self, seconds):
        if not self.frames:
            raise TimeoutError
        return json.dumps(self.frames.pop(0))


def replay(frames):
    """Returns the frames that were not needed."""
    ear = Ear(Socket(frames))
    for recorded in pattern([SNAPSHOT, BETS, OK]):
        ear.expect(recorded, 0)
    return ear.socket.frames


ALLOWED = {
    "one frame": [[SNAPSHOT, BETS, OK]],
    "a frame each": [[SNAPSHOT], [BETS], [OK]],
    "a new field": [[SNAPSHOT | {"seats": [{"seat": 3, "away": False, "hat": 1}]}, BETS, OK]],
    "a new event": [[SNAPSHOT, {"type": "new", "version": 5}, BETS | {"version": 6}, OK]],
    "another day": [[SNAPSHOT, BETS | {"closes_at": 1_900_000_000_000}, OK]],
}
BROKEN = {
    r"seats\[0\].away is gone": [SNAPSHOT | {"seats": [{"seat": 3}]}, BETS, OK],
    "away was False and is 0": [SNAPSHOT | {"seats": [{"seat": 3, "away": 0}]}, BETS, OK],
    r"seats was .* and is \[\]": [SNAPSHOT | {"seats": []}, BETS, OK],
    "stack was 97500 and is 975": [SNAPSHOT, BETS | {"stack": 975}, OK],
    "closes_at was '<time>' and is 1798173660": [SNAPSHOT, BETS | {"closes_at": 1798173660}, OK],
    "`bets`: it never came": [SNAPSHOT, BETS | {"type": "stakes"}, OK],
    "`ok`: it never came": [SNAPSHOT, OK, BETS],
    "version 6 follows 4": [SNAPSHOT, BETS | {"version": 6}, OK],
}


@pytest.mark.parametrize("change", ALLOWED)
def test_a_replay_allows_additions_and_any_batching(change):
    assert replay(ALLOWED[change]) == []


@pytest.mark.parametrize("fault", BROKEN)
def test_a_replay_fails_on_anything_removed_changed_or_out_of_order(fault):
    with pytest.raises(Broken, match=fault):
        replay([BROKEN[fault]])
