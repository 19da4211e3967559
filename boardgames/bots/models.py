from django.db import models
from django.utils import timezone

from boardgames.matches.models import Match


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
