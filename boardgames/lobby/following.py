"""Following other players."""

from typing import Any

from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby import admission
from boardgames.lobby.models import Follow
from boardgames.web.refusals import TooMany

MAX_FOLLOWED = 200


def follow(follower: User, player: User) -> None:
    admission.require_follow(follower, player)
    if Follow.objects.filter(follower=follower).exclude(followed=player).count() >= MAX_FOLLOWED:
        refusal = _("You already follow %(limit)s players. Unfollow one first.")
        raise TooMany(refusal % {"limit": MAX_FOLLOWED}, code="too_many_follows")
    Follow.objects.get_or_create(follower=follower, followed=player)


def unfollow(follower: User, player: User) -> None:
    Follow.objects.filter(follower=follower, followed=player).delete()


def hand_over_follows(guest: User, account: User, **kwargs: Any) -> None:
    room = max(0, MAX_FOLLOWED - Follow.objects.filter(follower=account).count())
    followed = Follow.objects.filter(follower=guest).exclude(followed=account)[:room]
    followers = Follow.objects.filter(followed=guest).exclude(follower=account)
    rows = [
        *(Follow(follower=account, followed_id=row.followed_id) for row in followed),
        *(Follow(follower_id=row.follower_id, followed=account) for row in followers),
    ]
    Follow.objects.bulk_create(rows, ignore_conflicts=True)
