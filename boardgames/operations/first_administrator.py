"""The one-time link with which a new site gets its first administrator.

Every process prints the same link. It derives from the key, so the database alone does not tell it.
"""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from boardgames.accounts.models import User
from boardgames.operations.models import Installation

_SALT = "boardgames.operations.first_administrator"


class LinkSpent(Exception):
    pass


def issue_link() -> str | None:
    """The path of the link, which is new if the last was spent. None if there is no need."""
    if _has_administrator():
        Installation.objects.update(setup_nonce="")
        return None
    Installation.objects.get_or_create(pk=1)
    Installation.objects.filter(setup_nonce="").update(setup_nonce=secrets.token_hex(16))
    return reverse("operations:first_administrator", args=[_token()])


def is_open(token: str) -> bool:
    expected = _token()
    return bool(expected) and constant_time_compare(expected, token) and not _has_administrator()


@transaction.atomic
def appoint(user: User, token: str) -> None:
    """Make `user`, who may be unsaved, the administrator, and spend the link."""
    unspent = Installation.objects.exclude(setup_nonce="")
    if not (is_open(token) and unspent.update(setup_nonce="")):
        raise LinkSpent
    user.is_staff = user.is_superuser = True
    user.save()


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _token() -> str:
    nonce = Installation.objects.values_list("setup_nonce", flat=True).first()
    return salted_hmac(_SALT, nonce, algorithm="sha256").hexdigest()[:40] if nonce else ""
