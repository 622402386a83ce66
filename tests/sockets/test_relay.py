import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.layers import InMemoryChannelLayer
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from casino.config.redis_layer import RedisLayer
from table.live.relay import Relay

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


def test_the_redis_layer_waits_without_looking_and_listens_again_if_cut_off(redis_url, monkeypatch):
    looks, look = [], PubSub.get_message
    monkeypatch.setattr(PubSub, "get_message", lambda *a, **k: looks.append(k) or look(*a, **k))

    async def listen():
        layer = RedisLayer(hosts=[redis_url])
        channel = await layer.new_channel()
        async with asyncio.timeout(20), Redis.from_url(redis_url) as other:

            async def hears_itself():
                while not await other.publish(channel, layer.serialize({"type": "echo"})):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                return await layer.receive(channel) == {"type": "echo"}

            assert await hears_itself()
            looks.clear()
            await asyncio.sleep(0.35)
            assert not looks
            assert await other.client_kill_filter(_type="pubsub")
            assert await hears_itself()
        await layer.flush()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, listen()).result()
