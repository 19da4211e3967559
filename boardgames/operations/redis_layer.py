"""Channels' pub/sub layer, made to report a broken subscription instead of mending it in silence.

Redis replays nothing, so the hub must learn of every gap. channels_redis has no public hook
for that, so `_do_receiving` and `_get_layer` override its private ones, and pyproject.toml holds
it to one minor version. Both are needed by
`test_a_subscription_that_broke_for_a_moment_is_reported`.
"""

import asyncio
from typing import Any

import redis
from channels_redis.pubsub import (
    RedisPubSubChannelLayer,
    RedisPubSubLoopLayer,
    RedisSingleShardConnection,
)

PATIENCE_SECONDS = 5


class Connection(RedisSingleShardConnection):  # type: ignore[misc]
    async def publish(self, channel: str, message: bytes) -> None:
        # Messages queue for one lock, and would pile up behind a server that hangs.
        async with asyncio.timeout(PATIENCE_SECONDS):
            try:
                await super().publish(channel, message)
            except redis.ConnectionError:  # The connection may date from before a restart.
                await super().publish(channel, message)

    async def _do_receiving(self) -> None:
        try:
            async with self._lock:  # Held until the first subscription is made.
                pubsub = self._pubsub
            pubsub.connection.register_connect_callback(self._reconnected)
            while True:
                heard = await pubsub.get_message(ignore_subscribe_messages=True, timeout=1)
                self._receive_message(heard)
        except Exception as error:
            self._report(error)

    def _reconnected(self, connection: object) -> None:
        self._report(ConnectionError("The connection was lost for a moment"))

    def _report(self, error: Exception) -> None:
        for queue in self.channel_layer.channels.values():
            queue.put_nowait(error)


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """After a gap `receive` raises, and the layer hears nothing more until it is flushed."""

    def deserialize(self, message: bytes | Exception) -> Any:
        if isinstance(message, Exception):
            raise message
        return super().deserialize(message)

    def _get_layer(self) -> RedisPubSubLoopLayer:
        is_new = asyncio.get_running_loop() not in self._layers
        layer = super()._get_layer()
        if is_new:
            layer._shards = [Connection(shard.host, layer) for shard in layer._shards]
        return layer
