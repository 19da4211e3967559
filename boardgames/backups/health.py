"""The latest backup, for the administration's overview."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.administration import health
from boardgames.administration.health import Finding
from boardgames.backups import automatic

_OVERDUE = timedelta(days=2)


def _latest() -> datetime | None:
    times = []
    for path in automatic.folder().glob("*.backup"):
        with suppress(FileNotFoundError):  # It has just made way for a newer one.
            times.append(datetime.fromtimestamp(path.stat().st_mtime, UTC))
    return max(times, default=None)


def _backups() -> Finding:
    label = _("Last backup")
    if connection.vendor != "sqlite":
        return Finding(label, "off", _("On PostgreSQL, the site takes no backups by itself."))
    if (latest := _latest()) is None:
        return Finding(label, "off", _("None yet. The site takes one each day."))
    is_overdue = timezone.now() - latest > _OVERDUE
    return Finding(label, "bad" if is_overdue else "good", health.moment(latest))


health.CHECKS.insert(0, _backups)
