from datetime import timedelta

from django.db import models
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches.models import Seat

START_MU, START_SIGMA = 25.0, 25 / 3
START = 1500
POINTS_PER_MU = 30
"""Makes a gap in points promise about the same odds as in Elo."""
FLOOR = 100
PROVISIONAL_MATCHES = 10
ACTIVE_FOR = timedelta(days=30)


def points_of(mu: float) -> int:
    return max(FLOOR, round(START + POINTS_PER_MU * (mu - START_MU)))


class RatingQuerySet(models.QuerySet["Rating"]):
    def leaders(self, slug: str) -> "RatingQuerySet":
        now = timezone.now()
        qualified = self.filter(
            slug=slug,
            matches__gte=PROVISIONAL_MATCHES,
            played_at__gte=now - ACTIVE_FOR,
            user__is_active=True,
        )
        return qualified.exclude(user__banned_until__gt=now).order_by("-points", "pk")

    def of(self, user_id: int, slug: str) -> "Rating":
        """The player's rating, or an unsaved one at the start."""
        return self.filter(user=user_id, slug=slug).first() or Rating(user_id=user_id, slug=slug)


class Rating(models.Model):
    """One player's strength at one game."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    slug = models.CharField(max_length=40)
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)
    points = models.IntegerField(default=START)
    """`mu` as people see it."""
    matches = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now)

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "slug"], name="one_rating_a_game")]
        indexes = [models.Index(fields=["slug", "-points", "id"], name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.points}?" if self.provisional else str(self.points)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class CountedChanges(models.Manager["Change"]):
    def get_queryset(self) -> models.QuerySet["Change"]:
        return super().get_queryset().filter(annulled=False)


class Change(models.Model):
    """What one result did to a rating. A seat has at most one, so no result counts twice."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    mu = models.FloatField()
    sigma = models.FloatField()
    """Both are differences, so that they can be taken back."""
    points_after = models.IntegerField()
    at = models.DateTimeField()
    annulled = models.BooleanField(default=False)

    objects = CountedChanges()
    with_annulled = models.Manager()  # noqa: DJ012 (ruff takes the first manager for a field)

    class Meta:
        indexes = [models.Index(fields=["rating", "-at"], name="rating_history")]

    def __str__(self) -> str:
        return f"To {self.points_after}"
