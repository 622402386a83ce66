import signal
import time
from contextlib import ExitStack

import psycopg
import pytest

from tests.faults import breakages
from tests.faults.guests import new_slip, play_a_hand, play_out, playing, see_results
from tests.faults.house import frozen, health
from tests.rig.server import eventually

# It brings its own PostgreSQL and Redis, so one pass for each server is enough.
pytestmark = pytest.mark.house("embedded")


@pytest.fixture(scope="module")
def house(cluster):
    return cluster


def catch_in_mid_batch(house, guest, stop):
    """Calls `stop` while the guest's process holds their table's lock, and leaves it holding it."""
    with breakages.stack_held_up(house, guest) as session:
        guest.send("bet", hand=1, bets=new_slip())
        waiting = f"SELECT pid FROM pg_stat_activity WHERE {session} = ANY(pg_blocking_pids(pid))"
        eventually(lambda: house.sql(waiting))
        stop()
        with pytest.raises(psycopg.errors.LockNotAvailable):
            house.sql(f"SELECT 1 FROM table_table WHERE slug = '{guest.slug}' FOR UPDATE NOWAIT")


def is_away(guest, seen_by):
    seen_by.listen()
    entries = [one["guest"] for one in seen_by.all("seat") if one["guest"]["tag"] == guest.tag]
    return bool(entries) and entries[-1]["away"]


def test_a_process_frozen_with_a_tables_lock_loses_it_and_is_right_when_it_thaws(house, east, west):
    slug = house.table()
    jun, mei = house.seat(west, slug, 1), house.seat(east, slug, 2)
    assert mei.bet(1) == "ok"

    with ExitStack() as cold:
        catch_in_mid_batch(house, mei, lambda: cold.enter_context(frozen(east.process)))
        eventually(lambda: jun.bet(1) == "ok")
        assert health(west) == 200
        # The table waits for Mei until her process's lease has lapsed.
        play_out(1, jun)
        assert is_away(mei, seen_by=jun)
        play_a_hand(jun)

    mei.catches_up_with(jun)
    eventually(lambda: not is_away(mei, seen_by=jun))
    # For an instant after the thaw, a command is taken to have waited through the freeze.
    eventually(lambda: mei.ask("squeezes", on=True)["type"] == "ok")
    play_a_hand(mei, jun)
    assert health(east) == 200


def test_a_bet_that_waited_in_a_frozen_process_does_not_replace_a_later_one(house, east, west):
    slug = house.table()
    mei = house.seat(east, slug, 1)
    with frozen(east.process):
        late = mei.send("bet", hand=1, bets=new_slip())
        time.sleep(2.1)
        again = house.connect(west, slug, mei.cookie)
        assert again.bet(1) == "ok"
    assert mei.answer(late)["code"] == "unavailable"
    assert again.sync()["seats"][0]["bets"] == again.slips[0]["bets"]
    again.do("ready", hand=1)
    again.hears("result", hand=1)


@pytest.mark.server("daphne")
def test_when_one_process_is_killed_the_other_finishes_its_hands(house, east, west):
    slug = house.table()
    jun, mei = house.seat(west, slug, 1), house.seat(east, slug, 2)
    alone = house.seat(east, house.table(betting_seconds=2))
    assert (mei.bet(1), alone.bet(1)) == ("ok", "ok")
    logged = len(west.output)

    catch_in_mid_batch(house, mei, east.kill)

    assert jun.bet(1) == "ok"
    # Nobody at this table has ever spoken to the process that is left.
    house.wait_until_settled(alone.slug)
    play_a_hand(house.bring_back(west, mei), jun)
    assert "Traceback" not in west.output[logged:]


def test_a_guest_who_moves_from_a_draining_process_is_never_away(house, east, west):
    slug = house.table()
    jun, mei = house.seat(west, slug, 1), house.seat(east, slug, 2)

    with playing(jun, mei):
        see_results(jun, mei)
        east.process.send_signal(signal.SIGTERM)
        assert east.process.wait(60) == 0
    assert mei.socket.close_code == 4503

    play_a_hand(house.bring_back(west, mei), jun)
    assert not any(event["guest"]["away"] for event in jun.all("seat"))
    assert "unavailable" not in [refusal["code"] for refusal in jun.all("error")]
