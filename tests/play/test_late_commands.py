"""A command that waited in a frozen process must not undo what its guest has done since."""

from datetime import timedelta

import pytest

from table.live.turn import Request
from table.play import commands
from tests.rig.felt import Felt


@pytest.mark.parametrize(
    ("seconds", "other_sockets", "stands"),
    [(1.9, 1, True), (2.1, 1, False), (5.9, 0, True), (6.1, 0, False)],
)
def test_a_late_bet_is_refused_and_sooner_if_its_guest_has_come_back(
    seconds, other_sockets, stands
):
    felt = Felt()
    mei, _ = felt.seat(1, 2)
    for _ in range(other_sockets):
        mei.at(felt)
    sent_at = felt.now - timedelta(seconds=seconds)
    late = Request(mei.socket, mei.tag, "1", commands.Bet(1, {"tie": 100}), sent_at)
    [(_, refusal)] = felt.turn(requests=[late]).answers
    assert (refusal and refusal.code) == (None if stands else "unavailable")
    assert mei.stack.bets == ({"tie": 100} if stands else {})
