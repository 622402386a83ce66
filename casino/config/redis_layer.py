"""Channels' Redis layer, made to wait for a message rather than look ten times a second.

That looking was half of an idle worker's CPU. This leans on the library's internals.
"""

import asyncio
from typing import Any, Final

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection

WAIT_SECONDS: Final = 60
RETRY_SECONDS: Final = 1


class _Connection(RedisSingleShardConnection):  # type: ignore[misc]
    async def _do_receiving(self) -> None:
        async with self._lock:  # Until the first subscription is made.
            pubsub = self._pubsub
        while True:
            try:
                message = await pubsub.get_message(
                    ignore_subscribe_messages=True, timeout=WAIT_SECONDS
                )
            except Exception:  # The Relay says so, once, when it misses its own echo.
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._receive_message(message)


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _Connection):
            layer._shards = [_Connection(shard.host, layer) for shard in layer._shards]
        return layer
