"""Calls a player, on whatever page they are, to a change in their standing."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency
from boardgames.moderation import standing

_JUST_ENDED = timedelta(minutes=1)
_TOLD_THERE = {"matches:match", "moderation:standing", "moderation:rename"}


@calls.source
def _standing(player: User, here: str) -> Iterator[Call]:
    now = timezone.now()
    mute_ended = player.muted_until and now - _JUST_ENDED < player.muted_until <= now
    if not (player.must_rename or player.has_unseen_sanction or mute_ended) or _told_at(here):
        return
    if player.must_rename:
        route, words = "rename", (_("Choose a new name"), _("You keep your matches and ratings."))
    elif standing.has_news(player):
        route, words = (
            "standing",
            (_("A decision about your account"), _("Read the decision and its reason.")),
        )
    elif mute_ended:
        route, words = "standing", (_("Your mute has ended"), _("You can chat again."))
    else:
        return
    yield Call(
        Urgency.NEWS, reverse(f"moderation:{route}", query={"next": here}), *words, _("View")
    )


def _told_at(path: str) -> bool:
    """Those pages say it in their own way."""
    try:
        return resolve(path).view_name in _TOLD_THERE
    except Resolver404:
        return False
