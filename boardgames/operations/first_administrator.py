"""The one-time link with which a new site gets its first administrator."""

import secrets
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from boardgames.accounts.models import User


class LinkSpent(Exception):
    pass


def issue_link() -> str | None:
    """The path of a new link, which voids the last. None if the site has an administrator."""
    if _has_administrator():
        _digest_file().unlink(missing_ok=True)
        return None
    token = secrets.token_urlsafe(24)
    _digest_file().write_text(_digest(token))
    return reverse("operations:first_administrator", args=[token])


def is_open(token: str) -> bool:
    try:
        digest = _digest_file().read_text()
    except FileNotFoundError:
        return False
    return constant_time_compare(digest, _digest(token)) and not _has_administrator()


@transaction.atomic
def appoint(user: User, token: str) -> None:
    """Make `user`, who may be unsaved, the administrator, and spend the link."""
    if not is_open(token):
        raise LinkSpent
    user.is_staff = user.is_superuser = True
    user.save()
    try:
        _digest_file().unlink()
    except FileNotFoundError:
        raise LinkSpent from None


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _digest(token: str) -> str:
    return salted_hmac(__name__, token, algorithm="sha256").hexdigest()


def _digest_file() -> Path:
    return Path(settings.DATA_DIR) / "first-administrator"
