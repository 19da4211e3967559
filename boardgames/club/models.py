from django.db import models

from boardgames.accounts.models import User


class LastSeen(models.Model):
    """When a member's latest visit ended. The visits themselves are soon forgotten."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="last_seen")
    at = models.DateTimeField(null=True, blank=True)
    hidden = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.at}"
