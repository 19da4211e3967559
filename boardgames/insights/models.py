from django.db import models
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches.models import Seat


class Summary(models.Model):
    """What a match's review says of one seat. It names no player, so it follows the seat."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="summary")
    decisions = models.PositiveIntegerField()
    mistakes = models.PositiveIntegerField()
    winning = models.PositiveIntegerField()
    """Rounds that were proved won for the seat, and played out."""
    kept = models.PositiveIntegerField()
    losing = models.PositiveIntegerField()
    stolen = models.PositiveIntegerField()
    hindsight = models.BooleanField()
    """Whether a round's proof rests on cards that its player could not see."""
    thirds = models.JSONField()
    """Mistakes and decisions, for each third of the rounds that were played out."""

    def __str__(self) -> str:
        return f"{self.mistakes} mistakes in {self.decisions} decisions"


class CatchUp(models.Model):
    """A player looked at their insights, and some matches lacked a summary. See `catching_up`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    slug = models.CharField(max_length=40)
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "slug"], name="one_catch_up_a_game")]

    def __str__(self) -> str:
        return f"{self.slug} for {self.user_id}"
