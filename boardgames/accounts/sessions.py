"""Renews and ends a player's sessions."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import SESSION_KEY, update_session_auth_hash
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string

from boardgames.accounts.models import User

_RENEWED_AT = "renewed_at"
_RENEWAL_SECONDS = 24 * 60 * 60


@receiver(user_logged_in)
def _stamp(request: HttpRequest, **kwargs: Any) -> None:
    request.session[_RENEWED_AT] = int(timezone.now().timestamp())


def renew(request: HttpRequest, player: User) -> None:
    """A session lasts from its last change. Django's own renewal would write at every request."""
    now = timezone.now()
    if abs(now.timestamp() - request.session.get(_RENEWED_AT, 0)) < _RENEWAL_SECONDS:
        return
    _stamp(request)
    if player.is_guest:  # Or one who only solves puzzles would be cleared away as unused.
        User.objects.filter(pk=player.pk).update(last_login=now)


@transaction.atomic
def end_others(request: HttpRequest, player: User) -> None:
    """Each session holds a hash of the salt, which is checked against the row read anyway."""
    player.session_salt = get_random_string(User.SALT_LENGTH)
    changed = ["session_salt"]
    if player.is_guest:  # Or their private link would let anyone straight back in.
        player.set_unusable_password()
        changed.append("password")
    player.save(update_fields=changed)
    update_session_auth_hash(request, player)


def erase(players: Iterable[User]) -> None:
    """Delete the rows themselves. No column says whose a session is, so this reads them all."""
    if not (keys := {str(player.pk) for player in players}):
        return
    store = SessionStore()
    rows = Session.objects.values_list("pk", "session_data").iterator()
    for row in [row for row, data in rows if store.decode(data).get(SESSION_KEY) in keys]:
        Session.objects.filter(pk=row).delete()
