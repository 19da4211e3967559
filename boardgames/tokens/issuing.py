"""Making a token, knowing it again, and ending it."""

import hashlib
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from boardgames.accounts.models import User
from boardgames.realtime import broadcast
from boardgames.tokens.models import Token
from boardgames.web.transactions import action

ENDED = "token_ended"
"""The kind of the notice on its player's topic. The body is the token's key, in digits."""

_USE_NOTED_EVERY = timedelta(minutes=1)


@action
def issue(player: User, name: str, *, read_only: bool = False) -> str:
    """The secret, which cannot be worked out again."""
    secret = f"bg_{get_random_string(40)}"
    Token.objects.create(player=player, name=name, digest=_digest(secret), read_only=read_only)
    return secret


def recognise(secret: str) -> Token | None:
    """With its player, if both are in force."""
    token = Token.objects.select_related("player").filter(digest=_digest(secret)).first()
    if token is None or token.player.is_shut_out:
        return None
    now = timezone.now()
    if token.last_used_at is None or abs(now - token.last_used_at) >= _USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


@action
def end(tokens: QuerySet[Token]) -> None:
    """Their open streams close too."""
    for token in tokens:
        topic = broadcast.player_topic(token.player_id)
        broadcast.after_commit(topic, ENDED, str(token.pk).encode())
        token.delete()


def _digest(secret: str) -> str:
    # Of 238 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
