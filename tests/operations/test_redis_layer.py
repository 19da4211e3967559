import asyncio

import pytest
import redis

from boardgames.operations.redis_layer import RedisLayer
from tests.services.servers import Redis


def test_a_subscription_that_broke_for_a_moment_is_reported():
    """Too short a gap for the hub's probes to notice, and long enough to swallow a ban."""

    async def listen(url):
        layer = RedisLayer(hosts=[url])
        channel = await layer.new_channel()
        try:
            await layer.send(channel, {"type": "probe"})
            await layer.receive(channel)
            with redis.Redis.from_url(url) as other:
                assert other.client_kill_filter(_type="pubsub") == 1
            with pytest.raises((ConnectionError, redis.ConnectionError)):
                async with asyncio.timeout(10):
                    await layer.receive(channel)
        finally:
            await layer.flush()

    with Redis() as server:
        asyncio.run(listen(server.url))
