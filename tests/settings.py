"""The site's own settings, with a throw-away data folder, for tests that run in this process."""

import atexit
import os
import shutil
import tempfile

# A test must never touch a real site, whatever the shell has set.
for name in list(os.environ):
    if name.startswith(("BOARDGAMES_", "EMAIL_", "DATABASE_URL", "REDIS_URL")):
        del os.environ[name]
os.environ["BOARDGAMES_DATA_DIR"] = tempfile.mkdtemp(prefix="boardgames-tests-")
atexit.register(shutil.rmtree, os.environ["BOARDGAMES_DATA_DIR"], ignore_errors=True)
# The fixture that starts the server fills in its address.
if os.environ.get("TEST_DATABASE") == "postgres":
    os.environ["DATABASE_URL"] = f"postgres://boardgames@/site?host={tempfile.gettempdir()}/none"

from boardgames.settings import *  # noqa: E402, F403
from boardgames.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

os.environ.pop("DATABASE_URL", None)  # A served site has a database of its own.

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # In a file, so that threads can race as they do on the site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
