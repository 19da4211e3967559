"""Keeps secrets and floods out of the log. It is loaded before the apps, so it imports no model."""

import logging
import re
from contextlib import suppress
from threading import Lock

from django.apps import apps
from django.urls import resolve

URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)[^\s/]*(?=@)|(\bpassword=)[^\s&]+")
PATH = re.compile(r"""(?<![\w/])(https?://[^\s/]+|/ws)?(/[^\s'"?]*[\w/])(\?[^\s'"]*)?""")
PUBLIC_PARTS = {"slug", "name"}
QUIET_SECONDS = 60


class DiscreetFormatter(logging.Formatter):
    """Works on the finished text, as any library may put a path or a URL into its message."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if repeats := getattr(record, "repeats", 0):
            text += f" (and {repeats} times since this was last logged)"
        text = URL_PASSWORD.sub(lambda found: f"{found[1] or found[2]}***", text)
        return PATH.sub(_without_keys, text) if apps.ready else text


def _without_keys(found: re.Match[str]) -> str:
    """Leaves enough of each key to tell two links apart, and drops the query."""
    start, path = found[1] or "", found[2]
    for candidate in (path, f"{path}/"):
        with suppress(Exception):  # Not one of the site's paths, or its routes do not load.
            for name, value in resolve(candidate).kwargs.items():
                if isinstance(value, str) and len(value) > 5 and name not in PUBLIC_PARTS:
                    path = path.replace(value, f"{value[: min(4, len(value) // 3)]}...")
            break
    return start + path


class Unrepeated(logging.Filter):
    """Lets the same line through once a minute. An outage would repeat it many times a second."""

    def __init__(self) -> None:
        super().__init__()
        self.logged: dict[str, tuple[float, int]] = {}
        self.lock = Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            return True
        try:
            line = record.getMessage()
        except (TypeError, ValueError):  # The handler reports a malformed call.
            return True
        with self.lock:
            logged_at, repeats = self.logged.get(line, (0.0, 0))
            if 0 <= record.created - logged_at < QUIET_SECONDS:
                self.logged[line] = logged_at, repeats + 1
                return False
            if len(self.logged) >= 1000:
                self.logged.clear()
            self.logged[line] = record.created, 0
        record.repeats = repeats
        return True
