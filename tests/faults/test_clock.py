import time

import pytest

from tests.faults.clock import WallClock
from tests.faults.guests import play_a_hand
from tests.rig.felt import SIX_CARDS

HOUR = 3600


@pytest.fixture(scope="module")
def clock(house):
    return WallClock(house)


def hours_ahead(guest):
    return round((guest.sync()["now"] / 1000 - time.time()) / HOUR)


@pytest.mark.parametrize("jump", [+1, -1], ids=["forward", "back"])
def test_when_the_clock_jumps_an_hour_each_hand_goes_on_and_nobody_is_dropped(house, clock, jump):
    server = clock.serve()
    counting, squeezing = (
        house.seat(server, slug)
        for slug in house.tables(2, SIX_CARDS * 2, pace=0.15, betting_seconds=2)
    )
    quiet = house.seat(server, house.table())
    ahead = hours_ahead(quiet) + jump
    assert quiet.bet(1) == "ok"
    squeezing.do("bet", hand=1, bets={"player": 2500})
    # On a busy machine the countdown may close the bets first.
    assert squeezing.ask("ready", hand=1).get("code") in (None, "bets_closed")
    squeezing.hears("squeeze")
    squeezing.ask("lift", hand=1, side="player", index=0)
    assert counting.bet(1) == "ok"

    clock.run(ahead=ahead * HOUR)

    # No command is sent to these two tables: the house must find its own way.
    for guest in (counting, squeezing):
        assert guest.hears("result", hand=1)["banker"] == ["3H", "TC", "5H"]
        guest.hears("betting", hand=2)
    assert hours_ahead(quiet) == ahead
    play_a_hand(quiet)
    for guest in (counting, squeezing, quiet):
        assert guest.sync()["you"]["seat"] == 1
        assert not any(event["guest"]["away"] for event in guest.all("seat"))
    assert "Traceback" not in server.output
