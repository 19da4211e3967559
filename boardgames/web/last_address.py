"""Where the site was last served, for a command that prints a link."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings


def remember(url: str) -> None:
    with suppress(OSError):  # A full disk is no reason to stop for this.
        _file().write_text(url, "utf-8")


def recall() -> str:
    """An origin, with no slash at the end."""
    remembered = ""
    with suppress(OSError):
        remembered = _file().read_text("utf-8", "replace").strip()
    return settings.SITE_URL or remembered or "http://127.0.0.1:8000"


def _file() -> Path:
    return Path(settings.DATA_DIR) / "address"
