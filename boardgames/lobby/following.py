"""Following other players."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.accounts.signals import guest_merged
from boardgames.lobby import admission
from boardgames.lobby.models import Follow
from boardgames.matches.refusals import TooMany

MAX_FOLLOWED = 200


def follow(follower: User, player: User) -> None:
    admission.require_follow(follower, player)
    if follower.follows.exclude(followed=player).count() >= MAX_FOLLOWED:
        refusal = _("You already follow %(limit)s players. Unfollow one first.")
        raise TooMany(refusal % {"limit": MAX_FOLLOWED})
    Follow.objects.get_or_create(follower=follower, followed=player)


def unfollow(follower: User, player: User) -> None:
    follower.follows.filter(followed=player).delete()


@receiver(guest_merged)
def hand_over_follows(guest: User, account: User, **kwargs: Any) -> None:
    room = max(0, MAX_FOLLOWED - account.follows.count())
    followed = guest.follows.exclude(followed=account).values_list("followed", flat=True)[:room]
    followers = guest.followers.exclude(follower=account).values_list("follower", flat=True)
    rows = [
        *(Follow(follower=account, followed_id=player) for player in followed),
        *(Follow(follower_id=player, followed=account) for player in followers),
    ]
    Follow.objects.bulk_create(rows, ignore_conflicts=True)
