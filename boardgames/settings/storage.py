"""Where the site keeps things: the data folder, the database, messages and collected files."""

from hashlib import sha256
from typing import Any

from boardgames.settings import environment, services

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)

_PRAGMAS = [
    "journal_mode=WAL",
    # A move that was acknowledged survives a power cut. On macOS that takes both.
    "synchronous=FULL",
    "fullfsync=ON",
    # The log grows while a backup reads, and would keep that size. It usually holds 4 MB.
    f"journal_size_limit={8 * 2**20}",
    # Each thread's connection has a cache, here of 512 KB, which any other's commit empties.
    "cache_size=-512",
]
_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "boardgames.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A writer queues at BEGIN, where it can wait, instead of failing halfway through.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in _PRAGMAS),
    },
}
DATABASES: dict[str, dict[str, Any]] = {"default": services.postgresql() or _SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = services.redis_url()
_layer: dict[str, Any]
_cache: dict[str, Any]
if REDIS_URL:
    # Keeps sites apart that share a Redis, whose messages ignore the database's number.
    _prefix = f"boardgames-{sha256(f'redis:{SECRET_KEY}'.encode()).hexdigest()[:12]}"
    _layer = {
        "BACKEND": "boardgames.operations.redis_layer.RedisLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": _prefix},
    }
    _cache = {
        "BACKEND": "boardgames.operations.cache.SharedCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": _prefix,
    }
else:
    _layer = {"BACKEND": "boardgames.realtime.hub.LocalLayer", "CONFIG": {"capacity": 10_000}}
    _cache = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        # At Django's 300, a busy minute would push the count of failed logins out.
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
CHANNEL_LAYERS = {"default": _layer}
# In memory, receipts have room of their own, so that they cannot push a limit's count out.
_own_room = {} if REDIS_URL else {"LOCATION": "receipts", "OPTIONS": {"MAX_ENTRIES": 5000}}
_marks_room = {} if REDIS_URL else {"LOCATION": "marks", "OPTIONS": {"MAX_ENTRIES": 1000}}
CACHES = {"default": _cache, "receipts": _cache | _own_room, "marks": _cache | _marks_room}

STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "boardgames.operations.serving.static_files.HashedStorage"},
}
# Brotli's best level would add seconds to the first start.
SERVESTATIC_USE_BROTLI = False
