"""One game's leaderboard, with how each rating has moved, and where the viewer stands."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, Sum
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.accounts.models import User
from boardgames.ratings.models import PROVISIONAL_MATCHES, Change, Rating

MOVEMENT_DAYS = 7


@dataclass(frozen=True)
class Row:
    rating: Rating
    movement: int


def with_movement(ratings: list[Rating]) -> list[Row]:
    since = timezone.now() - timedelta(days=MOVEMENT_DAYS)
    changes = Change.objects.filter(rating__in=ratings, at__gt=since)
    moved = dict(changes.values_list("rating").annotate(Sum("seat__rating_change")))
    return [Row(rating, moved.get(rating.pk) or 0) for rating in ratings]


def own_standing(player: User, slug: str) -> str:
    """Their place, or what they need for one."""
    own, leaders = Rating.objects.of(player.pk, slug), Rating.objects.leaders(slug)
    if (needed := PROVISIONAL_MATCHES - own.matches) > 0:
        return ngettext(
            "Play %(count)s more rated match to get a place.",
            "Play %(count)s more rated matches to get a place.",
            needed,
        ) % {"count": needed}
    if not leaders.contains(own):
        return _("Play a rated match to get your place back.")
    ahead = leaders.filter(Q(points__gt=own.points) | Q(points=own.points, pk__lt=own.pk))
    place = {"place": ahead.count() + 1, "count": leaders.count()}
    return _("Your place: %(place)s of %(count)s") % place
