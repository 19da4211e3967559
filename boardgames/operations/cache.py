"""The cache in which limits are counted: Redis, or this process's memory while Redis is away."""

import logging
import time
from functools import cache, partialmethod
from typing import Any

import redis
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1
REST_SECONDS = 3


class Stores:
    def __init__(self, url: str, prefix: str) -> None:
        options = {
            "socket_timeout": PATIENCE_SECONDS,
            "socket_connect_timeout": PATIENCE_SECONDS,
            # Once more, for a connection that dates from before a restart.
            "retry": Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
        }
        self.shared = RedisCache([url], {"KEY_PREFIX": prefix, "OPTIONS": options})
        self.own = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 20_000}})
        self.failed_at: float | None = None

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if self.failed_at is None or time.monotonic() - self.failed_at > REST_SECONDS:
            try:
                answer = getattr(self.shared, method)(*args, **kwargs)
            except redis.RedisError as error:
                if self.failed_at is None:
                    logger.warning("Each process counts limits alone, as Redis failed: %s", error)
                self.failed_at = time.monotonic()
            else:
                self.failed_at = None
                return answer
        return getattr(self.own, method)(*args, **kwargs)


# Under ASGI Django makes a backend for each request, and each would open its own connection.
_stores = cache(Stores)


class SharedCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.stores = _stores(url, self.key_prefix)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        return self.stores.call(method, *args, **kwargs)

    add = partialmethod(_call, "add")
    get = partialmethod(_call, "get")
    set = partialmethod(_call, "set")
    touch = partialmethod(_call, "touch")
    incr = partialmethod(_call, "incr")
    delete = partialmethod(_call, "delete")
