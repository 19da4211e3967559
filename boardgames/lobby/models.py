from django.db import models
from django.urls import reverse
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.matches.pace import Pace
from games.registry import Game, get_game


class Seek(models.Model):
    """A player's place in the queue for quick pairing. It lasts until they learn of their match."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    slug = models.CharField(max_length=40)
    pace_text = models.CharField(max_length=12)
    rated = models.BooleanField()
    rating = models.IntegerField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    """When the player's page last asked for news."""
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.slug} {self.pace_text}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:queue", args=[self.pk])

    @property
    def game(self) -> Game:
        return get_game(self.slug)

    @property
    def pace(self) -> Pace:
        return Pace.read(self.pace_text)


class Follow(models.Model):
    follower = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="follow_once")]

    def __str__(self) -> str:
        return f"{self.follower_id} follows {self.followed_id}"


class Decline(models.Model):
    """Who said no to a challenge or a rematch, which closed its table."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="decline")
    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    host = models.ForeignKey(User, models.CASCADE, related_name="+")
    """The match's own, repeated so that the lobby need not search all that they hosted."""
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Declined by {self.player_id}"
