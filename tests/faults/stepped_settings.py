"""For a site under libfaketime, whose 0.9.10 fails Python's `sleep` with EINVAL."""

import time
from threading import Event

from tests.site_settings import *  # noqa: F403

time.sleep = lambda seconds: Event().wait(seconds)
