"""Channels' Redis layer, made to wait for a message rather than look ten times a second.

That looking was half of an idle worker's CPU. And if the connection is lost, `receive` raises,
where the library would only log it. This leans on its internals.
"""

from functools import partial
from typing import Any, Final

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection

WAIT_SECONDS: Final = 60


class _Connection(RedisSingleShardConnection):  # type: ignore[misc]
    async def _do_receiving(self) -> None:
        async with self._lock:  # Until the first subscription is made.
            pubsub = self._pubsub
        look = partial(pubsub.get_message, ignore_subscribe_messages=True, timeout=WAIT_SECONDS)
        try:
            while True:
                self._receive_message(await look())
        except Exception as error:
            for queue in self.channel_layer.channels.values():
                queue.put_nowait(error)


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def deserialize(self, message: bytes | Exception) -> Any:
        if isinstance(message, Exception):
            raise message
        return super().deserialize(message)

    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _Connection):
            layer._shards = [_Connection(shard.host, layer) for shard in layer._shards]
        return layer
