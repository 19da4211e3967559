from django.db import models

from boardgames.accounts.models import User
from boardgames.matches.models import Match


class Look(models.Model):
    """A player analysed a position of their own unfinished match. The position is never stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="looks", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="looks")
    event = models.PositiveIntegerField()
    """How many of the match's events had led to the position."""
    to_move = models.BooleanField()
    """Whether the match stood at that position, and waited for their move."""
    public = models.BooleanField()
    """Whether what a spectator sees was enough to tell. If not, it rests on their hand."""
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "match", "event"], name="one_look_a_position")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} at event {self.event} of match {self.match_id}"
