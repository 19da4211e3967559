"""Where the site keeps things: the data folder, the database, messages and collected files."""

from boardgames.settings import environment

environment.refuse_other_stores()

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "boardgames.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer queues at BEGIN, where it can wait, instead of failing halfway through.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: a move that was acknowledged survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {
    "default": {"BACKEND": "boardgames.matches.hub.LocalLayer", "CONFIG": {"capacity": 10_000}}
}

STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "boardgames.operations.static_files.HashedStorage"},
}
# Brotli's best level would add seconds to the first start.
SERVESTATIC_USE_BROTLI = False
