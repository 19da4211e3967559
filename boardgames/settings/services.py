"""Reads DATABASE_URL and REDIS_URL. No message repeats either, as they may hold passwords."""

from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from boardgames.settings.environment import split_url, text

# One for each thread that may hold one: 20 for requests, 8 for moves sent over sockets, and the
# rest for lanes, sockets' queries and exports. They are opened only as they are needed.
MOST_CONNECTIONS = 40
POOL = {
    "min_size": 2,
    "max_size": MOST_CONNECTIONS,
    "max_idle": 60,
    "timeout": 5,
    # Left to itself the pool waits ever longer between tries, and would sleep through a recovery.
    "reconnect_timeout": 1,
}
# With these a server that vanishes without a word is given up within ten seconds.
PATIENCE = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
}


def postgresql() -> dict[str, Any] | None:
    """The database in DATABASE_URL, as Django's settings describe one."""
    if not (value := text("DATABASE_URL")):
        return None
    malformed = ImproperlyConfigured(
        "DATABASE_URL must name a PostgreSQL database, as in postgres://user:password@host/name. "
        "Percent-encode the user and the password."
    )
    url = split_url(value)
    if url is None or url.scheme not in ("postgres", "postgresql") or url.fragment:
        raise malformed
    _need_extra("DATABASE_URL", "dj_database_url", "psycopg", "psycopg_pool")
    import dj_database_url

    try:
        database: dict[str, Any] = dict(dj_database_url.parse(value))
    except ValueError:
        raise malformed from None
    if not database["NAME"] or "@" in url.path:
        raise malformed
    return database | {
        "ENGINE": "boardgames.operations.postgresql",
        "OPTIONS": {**PATIENCE, **database.get("OPTIONS", {}), "pool": POOL},
    }


def redis_url() -> str:
    """REDIS_URL, or "" when it is not set."""
    if not (value := text("REDIS_URL")):
        return ""
    malformed = ImproperlyConfigured(
        "REDIS_URL must start with redis://, rediss:// or unix://, as in "
        "redis://:password@host:6379/0. Percent-encode the password."
    )
    url = split_url(value)
    if url is None or url.scheme not in ("redis", "rediss", "unix") or url.fragment:
        raise malformed
    if not (url.path if url.scheme == "unix" else url.hostname) or "@" in url.path:
        raise malformed
    _need_extra("REDIS_URL", "channels_redis", "redis")
    from redis import ConnectionPool, RedisError

    try:
        ConnectionPool.from_url(value).make_connection()  # Reads the options; connects to nothing.
    except (RedisError, TypeError, ValueError):
        raise malformed from None
    return value


def _need_extra(name: str, *modules: str) -> None:
    if not all(find_spec(module) for module in modules):
        raise ImproperlyConfigured(
            f"{name} needs the extra named scale. In the checkout, run: pip install '.[scale]'"
        )
