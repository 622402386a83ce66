import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from table.live.peers import relay
from table.live.peers.relay import Relay
from tests.rig import footing
from tests.rig.wires import until

pytestmark = [pytest.mark.house("embedded"), pytest.mark.server("daphne")]


class BrokenLayer(InMemoryChannelLayer):
    async def new_channel(self):
        raise ConnectionError("the messenger is out")


def test_the_warning_that_the_layer_is_down_names_the_cause(settings, caplog):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": f"{__name__}.BrokenLayer"}}

    async def run_until_warned():
        running = asyncio.create_task(Relay("east", print).run())
        for _ in range(100):
            await asyncio.sleep(0)
        assert not running.done()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run_until_warned()).result()
    assert caplog.messages == [
        "The channel layer is down, and play goes on: ConnectionError('the messenger is out')"
    ]


def with_a_relay(settings, redis_url, play):
    """Run `await play(relay, redis)` once the relay has heard its first echo."""
    config = {"BACKEND": "casino.config.redis_layer.RedisLayer", "CONFIG": {"hosts": [redis_url]}}
    settings.CHANNEL_LAYERS = {"default": config}

    async def run():
        east = Relay("east", print)
        east.up = False
        running = asyncio.create_task(east.run())
        async with asyncio.timeout(20), Redis.from_url(redis_url) as redis:
            await until(lambda: east.up)
            await play(east, redis)
        running.cancel()
        await get_channel_layer().flush()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


def test_an_idle_relay_neither_looks_nor_speaks_and_finds_a_stalled_redis_once_asked(
    settings, redis_url, monkeypatch
):
    monkeypatch.setattr(relay, "CHECKS_APART_SECONDS", 0.01)
    looks, look = [], PubSub.get_message
    monkeypatch.setattr(PubSub, "get_message", lambda *a, **k: looks.append(k) or look(*a, **k))

    async def play(east, redis):
        looks.clear()
        await asyncio.sleep(0.35)
        assert not looks
        monkeypatch.setattr(relay, "PATIENCE_SECONDS", 0.2)
        await redis.client_pause(20_000, all=False)
        east.check_soon()
        await until(lambda: not east.up)
        monkeypatch.undo()
        await redis.client_unpause()
        await until(lambda: east.up)

    with_a_relay(settings, redis_url, play)


def test_an_idle_relay_finds_that_redis_has_stopped_without_being_asked(settings, caplog):
    with footing.own_redis() as messenger:

        async def play(east, redis):
            messenger.process.kill()
            await until(lambda: not east.up)

        with_a_relay(settings, messenger.url(), play)
    [warning] = caplog.messages
    assert warning.startswith("The channel layer is down")
    assert "ConnectionError" in warning
