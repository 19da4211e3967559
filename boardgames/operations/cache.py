"""The cache in which limits are counted: Redis, or this process's memory while Redis is away."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, partial, partialmethod
from queue import Full, Queue
from threading import Thread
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
_LONGEST_LOCK_SECONDS = 60
_MOST_LATE_DELETIONS = 1_000
_RETRY_SECONDS = 0.2


class _LateDeletions:
    """Frees the locks that an outage leaves in Redis, which would turn visitors away.

    Even an `add` that timed out takes its lock, once a Redis that hung reads it.
    """

    def __init__(self) -> None:
        self.waiting: Queue[tuple[Callable[[], object], float]] = Queue(_MOST_LATE_DELETIONS)
        Thread(target=self._deliver, name="late deletions", daemon=True).start()

    def add(self, delete: Callable[[], object]) -> None:
        with suppress(Full):
            self.waiting.put_nowait((delete, time.monotonic() + _LONGEST_LOCK_SECONDS))

    def _deliver(self) -> None:
        while True:
            delete, deadline = self.waiting.get()
            while time.monotonic() < deadline:
                with suppress(redis.RedisError):
                    delete()
                    break
                time.sleep(_RETRY_SECONDS)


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
        if method == "delete":
            self._late_deletions.add(partial(self.shared.delete, *args, **kwargs))
        return getattr(self.own, method)(*args, **kwargs)

    @cached_property
    def _late_deletions(self) -> _LateDeletions:
        return _LateDeletions()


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
