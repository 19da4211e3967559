from django.db import models
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from games.even import Tuning


class Thought(models.Model):
    """A decision to be worked out: for a bot's seat its move, and for a person's a hint."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    version = models.CharField(max_length=12)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="one_thought_a_decision")
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} of match {self.match_id}"


class EvenResult(models.Model):
    """A match that tuned the even bot, and where that left it. See `tuning`."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    slug = models.CharField(max_length=40)
    ended_at = models.DateTimeField()
    played = models.FloatField()
    """The bot's level in the match."""
    share = models.FloatField()
    """Of the bots, how many the player beat, from 0 to 1."""

    level = models.FloatField(default=0)
    step = models.FloatField(default=0)
    run = models.IntegerField(default=0)

    class Meta:
        ordering = ["ended_at", "pk"]
        indexes = [models.Index(fields=["user", "slug", "ended_at"], name="even_results_in_order")]

    def __str__(self) -> str:
        return f"Level {self.level} after match {self.match_id}"

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.level, self.step, self.run)
