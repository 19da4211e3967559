"""Notices on a player's own topic, for what their sockets and streams cannot otherwise learn.

A socket checks its login only as it opens, so it is closed when that login may have ended.
"""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.matches.signals import match_started, result_changed
from boardgames.realtime import broadcast

LOGIN = {"password", "is_active", "session_salt"}
STANDING = {"muted_until", "barred_until", "banned_until", "must_rename"}
OWN_MATCH = "own_match"
"""The kind of a notice whose body is the code of a match that its player may not be following."""


@receiver(user_logged_out)
def close_sockets(user: User | None, **kwargs: Any) -> None:
    if user is not None:
        broadcast.after_commit(broadcast.player_topic(user.pk), "login_changed")


@receiver(post_save, sender=User)
def close_sockets_of_changed_account(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or update_fields & LOGIN):
        close_sockets(instance)


@receiver(post_save, sender=User)
def reload_pages_of_sanctioned_player(
    instance: User, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if update_fields and update_fields & STANDING:
        broadcast.after_commit(broadcast.player_topic(instance.pk), "standing_changed")


@receiver([match_started, result_changed])
def _name_the_match(match: Match, **kwargs: Any) -> None:
    for seat in match.seated:
        if seat.user_id:
            topic = broadcast.player_topic(seat.user_id)
            broadcast.after_commit(topic, OWN_MATCH, match.code.encode())
