import signal
import subprocess
from contextlib import contextmanager

import pytest
import redis

from scripts.services import Redis
from tests.faults.guests import play_a_hand
from tests.faults.house import frozen, health
from tests.rig import needs
from tests.rig.felt import PLAYER_WINS
from tests.rig.server import eventually

# It brings its own PostgreSQL and Redis, so one pass for each server is enough.
pytestmark = pytest.mark.house("embedded")


@pytest.fixture(scope="module")
def house(cluster):
    return cluster


class LossyRedis(Redis):
    """It takes every message with a good grace, and puts it on a list that nobody reads."""

    def _launch(self, **options):
        serve = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        serve += ["--rename-command", "PUBLISH", "LOST", "--rename-command", "LPUSH", "PUBLISH"]
        program = needs.program("Redis", "redis-server")
        return subprocess.Popen([program, *serve], cwd=self.folder, **options)


@contextmanager
def stopped(house):
    house.redis.stop(signal.SIGKILL)
    try:
        yield
    finally:
        house.redis.start()


def stalled(house):
    return frozen(house.redis.process)


@contextmanager
def dropping_messages(house):
    with stopped(house), LossyRedis(house.redis.folder, house.redis.port):
        eventually(lambda: listeners(house) == 2)
        yield
        with redis.Redis.from_url(house.redis.url()) as client:
            assert sum(map(client.llen, client.keys())) > 0


def listeners(house):
    with redis.Redis.from_url(house.redis.url()) as client:
        return max((n for _, n in client.pubsub_numsub(*client.pubsub_channels())), default=0)


def bend_until_seen(squeezer, onlooker, side):
    """A bend is never stored, so only Redis can bring it to another process."""
    card = {"hand": 1, "side": side, "index": 0}
    squeezer.hears("squeeze", **card)
    squeezer.do("lift", **card)

    def is_seen():
        squeezer.send("bend", **card, edge="left", amount=0.5)
        onlooker.listen()
        return any(bend["side"] == side for bend in onlooker.all("bend"))

    eventually(is_seen)
    squeezer.do("turn", **card)
    squeezer.do("turn", **card | {"index": 1})


@pytest.mark.parametrize("fault", [stopped, stalled, dropping_messages])
def test_without_redis_play_goes_on_and_every_socket_is_right(house, east, west, fault):
    slug = house.table()
    mei, jun = house.seat(east, slug, 1), house.seat(west, slug, 2)
    assert mei.bet(1) == "ok"

    with fault(house):
        watcher = house.connect(west, slug)
        play_a_hand(mei, jun)
        watcher.catches_up_with(mei)
        assert (health(east), health(west)) == (200, 200)

    play_a_hand(jun, mei)
    assert not mei.all("error") + jun.all("error")
    assert "Traceback" not in east.output + west.output


def test_after_a_restart_notes_go_through_redis_again_both_ways(house, east, west):
    slug = house.table(PLAYER_WINS * 2, pace=0.6, squeeze="largest")
    mei, jun = house.seat(east, slug, 1), house.seat(west, slug, 2)
    with stopped(house):
        mei.do("bet", hand=1, bets={"player": 2500})
        jun.do("bet", hand=1, bets={"banker": 2500})
        mei.catches_up_with(jun)
    eventually(lambda: listeners(house) == 2)

    for guest in (mei, jun):
        guest.do("ready", hand=1)
    bend_until_seen(mei, jun, "player")
    bend_until_seen(jun, mei, "banker")
