"""What a notice looks like as a mail."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from boardgames.accounts.models import Policy, User
from boardgames.notifications.models import Notification, Reader


def _signer() -> signing.Signer:
    return signing.Signer(salt="notifications.unsubscribe", sep=".")


def unsubscribe_path(user_id: int) -> str:
    return reverse("notifications:unsubscribe", args=[_signer().sign(str(user_id))])


def user_id_in(token: str) -> int | None:
    try:
        return int(_signer().unsign(token))
    except signing.BadSignature:
        return None


def origin_for(reader: Reader) -> str:
    return str(settings.SITE_URL or reader.origin or settings.NETWORK_URL)


@contextmanager
def as_read_by(user: User, reader: Reader) -> Iterator[None]:
    with (
        translation.override(user.language or reader.language or settings.LANGUAGE_CODE),
        timezone.override(user.time_zone or reader.time_zone or settings.TIME_ZONE),
    ):
        yield


def write(notice: Notification, reader: Reader, address: str) -> EmailMessage:
    user, origin = notice.user, origin_for(reader)
    unsubscribe = origin + unsubscribe_path(user.pk)
    with as_read_by(user, reader):
        text, site = notice.text, Policy.current().name
        context = {
            "text": text,
            "link": origin + notice.path,
            "unsubscribe": unsubscribe,
            "site": site,
        }
        body = render_to_string("notifications/mail.txt", context)
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = " ".join(f"[{site}] {text}".split())
    return EmailMessage(subject, body, to=[address], headers=headers)
