"""One `serve --workers 2`, whose workers are lost, frozen, added and taken away in mid-hand."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from casino.workers import placement
from tests.faults.guests import play_a_hand, play_out
from tests.faults.house import health
from tests.rig.client import close_code
from tests.rig.server import ROOT, Server, eventually

# It brings its own PostgreSQL and Redis, so one pass for each server is enough.
pytestmark = pytest.mark.house("embedded")

# SIGUSR1 holds a worker's loop for longer than a frozen one is left alive, and SIGUSR2 for good.
# The wait for the second is cut from 30 s.
CASINO = f"""
import math, signal, sys, time
sys.path.insert(0, {str(ROOT)!r})
from casino import cli
from casino.workers import watch

def spin(seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        pass

signal.signal(signal.SIGUSR1, lambda *_: spin(watch.KILLED_AT.still + 2.5))
signal.signal(signal.SIGUSR2, lambda *_: spin(60))
watch.KILLED_AT = watch.KILLED_AT._replace(silent=9)
cli.main()
"""


class Pit(Server):
    def workers(self):
        found = {}
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error, KeyError):  # It is starting or ending.
                found[int(child.environ()["CASINO_WORKER"].split()[0])] = child
        return found

    def worker_of(self, guest):
        """The number of the one that has this socket."""
        port = guest.socket.local_address[1]
        found = []
        for number, worker in self.workers().items():
            with suppress(psutil.NoSuchProcess):  # It was ending.
                if any(one.raddr and one.raddr.port == port for one in worker.net_connections()):
                    found.append(number)
        (number,) = found
        return number

    def kill(self):
        self.process.terminate()
        self.process.wait(60)


@pytest.fixture(scope="module")
def house(cluster):
    return cluster


@pytest.fixture(scope="module")
def pit(house):
    shared = {name: house.office.environment[name] for name in ("DATABASE_URL", "REDIS_URL")}
    command = (sys.executable, "-c", CASINO)
    with Pit(house.folder, "--workers", 2, command=command, CASINO_JOIN_RATE="0", **shared) as pit:
        yield pit
    assert (pit.process.returncode, "Traceback" in pit.output) == (0, False), pit.output


def table_in(house, number, among=(1, 2)):
    while placement.home(slug := house.table(), among) != number:
        pass
    return slug


def in_mid_hand(house, pit, slug):
    """Two guests who have bet, so that the countdown runs."""
    guests = [house.seat(pit, slug, seat) for seat in (1, 2)]
    assert [guest.bet(1) for guest in guests] == ["ok", "ok"]
    return guests


def come_back(house, pit, guests):
    """One at a time. Each finds the bets and the countdown as they were, and nobody away."""
    again = []
    for guest in guests:
        again.append(house.bring_back(pit, guest))
        assert not any(seat["away"] for seat in again[-1].snapshot["seats"])
    return again


def bets_and_clock(guest):
    seen = guest.sync()
    return [seat["bets"] for seat in seen["seats"]], seen["closes_at"]


def watcher_in(house, pit, slug, number):
    """Sockets are opened until one lands in that worker."""

    def lands_there():
        watcher = house.connect(pit, slug)
        return watcher if pit.worker_of(watcher) == number else watcher.close()

    return eventually(lands_there, 60)


def go_home_after_the_hand(house, pit, guests, home):
    """They are left in peace until it is over, and are then together in that worker."""
    visitor = watcher_in(house, pit, guests[0].slug, home)
    assert home not in map(pit.worker_of, guests)
    assert guests[0].bet(1) == "ok"
    for guest in guests:
        guest.do("ready", hand=1)
    assert [close_code_heard(guest) for guest in guests] == [4503, 4503]
    assert all(guest.all("result") for guest in guests)
    guests = come_back(house, pit, guests)
    assert set(map(pit.worker_of, guests)) == {home}
    play_a_hand(*guests)
    visitor.catches_up_with(guests[0])
    return guests


def close_code_heard(guest):
    eventually(lambda: guest.listen() or guest.socket.close_code)
    guest.listen()
    return guest.socket.close_code


def test_a_worker_killed_in_mid_hand_moves_only_its_tables_and_gets_them_back(house, pit):
    lost, kept = (in_mid_hand(house, pit, table_in(house, number)) for number in (1, 2))
    assert list(map(pit.worker_of, lost + kept)) == [1, 1, 2, 2]
    before = bets_and_clock(lost[0])

    pit.workers()[1].kill()
    lost = come_back(house, pit, lost)
    assert bets_and_clock(lost[0]) == before
    go_home_after_the_hand(house, pit, lost, home=1)
    play_out(1, *kept)


def test_a_frozen_worker_is_passed_over_and_replaced_and_strands_no_caller(house, pit):
    guests = in_mid_hand(house, pit, table_in(house, 2))
    before, cold = bets_and_clock(guests[0]), pit.workers()[2]

    cold.suspend()
    # Nobody knows yet, so these are put on its line.
    with ThreadPoolExecutor() as callers:
        pages = callers.map(health, [pit] * 4)
        again = list(callers.map(house.bring_back, [pit] * 2, guests))
    assert cold.status() == psutil.STATUS_STOPPED
    assert (list(pages), list(map(pit.worker_of, again))) == ([200] * 4, [1, 1])
    assert bets_and_clock(again[0]) == before
    assert [close_code(guest.socket) for guest in guests] == [None, None]
    assert "Worker 2 is frozen, and is killed." in pit.output
    go_home_after_the_hand(house, pit, again, home=2)


@pytest.mark.server("daphne")
def test_signals_add_a_worker_and_take_it_away_in_mid_hand(house, pit):
    guests = in_mid_hand(house, pit, table_in(house, 3, among=(1, 2, 3)))
    first_home = pit.worker_of(guests[0])

    pit.process.send_signal(signal.SIGTTIN)
    guests = go_home_after_the_hand(house, pit, guests, home=3)
    assert [guest.bet(3) for guest in guests] == ["ok", "ok"]
    before = bets_and_clock(guests[0])

    pit.process.send_signal(signal.SIGTTOU)
    assert [close_code_heard(guest) for guest in guests] == [4503, 4503]
    guests = come_back(house, pit, guests)
    assert set(map(pit.worker_of, guests)) == {first_home}
    assert bets_and_clock(guests[0]) == before
    play_out(3, *guests)
    eventually(lambda: sorted(pit.workers()) == [1, 2])


@pytest.mark.server("daphne")
def test_while_the_supervisor_is_frozen_workers_answer_the_port_and_none_is_blamed(house, pit):
    slug, workers = table_in(house, 1), pit.workers()
    supervisor = psutil.Process(pit.process.pid)

    supervisor.suspend()
    try:
        guests = in_mid_hand(house, pit, slug)
        stray = watcher_in(house, pit, slug, 2)
    finally:
        supervisor.resume()
    for guest in guests:
        guest.do("ready", hand=1)
    assert close_code_heard(stray) == 4503
    assert pit.worker_of(house.connect(pit, slug)) == 1
    assert pit.workers() == workers


@pytest.mark.server("daphne")
def test_a_busy_worker_is_left_alive_and_one_stuck_in_a_loop_is_killed(house, pit):
    """The last to use the workers."""
    guests = in_mid_hand(house, pit, table_in(house, 1))
    workers = pit.workers()

    workers[1].send_signal(signal.SIGUSR1)
    workers[2].send_signal(signal.SIGUSR2)
    eventually(lambda: "Worker 2 is stuck in a loop, and is killed." in pit.output)
    assert pit.workers()[1] == workers[1]
    play_out(1, *guests)
