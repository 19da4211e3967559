"""Ends a player's sessions."""

from collections.abc import Iterable

from django.contrib.auth import SESSION_KEY, update_session_auth_hash
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import get_random_string

from boardgames.accounts.models import User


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
