import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.layers import InMemoryChannelLayer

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
