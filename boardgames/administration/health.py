"""Whether what runs in the background is working. A higher app adds its own to `CHECKS`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.conf import settings
from django.db.models import Max, Q
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from boardgames.administration.late_work import late_rows
from boardgames.notifications.models import Device, Notification
from boardgames.schedule import jobs
from boardgames.schedule.models import Chore

_STALLED = timedelta(minutes=15)


@dataclass(frozen=True)
class Finding:
    label: str
    state: Literal["good", "off", "bad"]
    words: str


def moment(at: datetime) -> str:
    return formats.date_format(timezone.localtime(at), "DATETIME_FORMAT")


def _mail() -> Finding:
    label = _("Mail")
    if not settings.MAIL_ENABLED:
        return Finding(
            label, "off", _("No mail server is set, so nobody can reset a password by mail.")
        )
    if waiting := Notification.objects.filter(
        mail_failures__gt=0, mail_due_at__isnull=False
    ).count():
        words = _("Mails that failed and wait for another try: %(count)s.") % {"count": waiting}
        return Finding(label, "bad", words)
    latest = Notification.objects.aggregate(at=Max("mailed_at"))["at"]
    return Finding(label, "good", _last_sent(latest))


def _push() -> Finding:
    label, count = _("Push"), Device.objects.count()
    if not count and not settings.SITE_URL.startswith("https://"):
        return Finding(label, "off", _("It needs an https address."))
    devices = _("Devices: %(count)s.") % {"count": count}
    if failing := Device.objects.filter(~Q(error="")).count():
        failed = _("Devices whose latest push failed: %(count)s.") % {"count": failing}
        return Finding(label, "bad", f"{devices} {failed}")
    latest = Device.objects.aggregate(at=Max("delivered_at"))["at"]
    return Finding(label, "good", f"{devices} {_last_sent(latest)}")


def _last_sent(at: datetime | None) -> str:
    return _("Last sent: %(time)s") % {"time": moment(at)} if at else _("Nothing sent yet.")


def _work() -> Finding:
    label = _("Background work")
    if late_rows().exists():
        return Finding(label, "bad", _("Some is late. See the delayed tasks on this page."))
    if Chore.objects.filter(name__in=jobs.chores, due_at__lt=timezone.now() - _STALLED).exists():
        return Finding(label, "bad", _("Is the worker running?"))
    return Finding(label, "good", _("Nothing is late."))


CHECKS: list[Callable[[], Finding]] = [_mail, _push, _work]


def findings() -> list[Finding]:
    return [check() for check in CHECKS]
