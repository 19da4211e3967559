from django.db import models
from django.utils import timezone

from boardgames.accounts.models import User


class TokenQuerySet(models.QuerySet["Token"]):
    def kept_by(self, person: User) -> "TokenQuerySet":
        """Their own, and their bots'."""
        return self.filter(models.Q(player=person) | models.Q(player__owner=person))


class Token(models.Model):
    """What a program shows in place of a login. Only its hash is kept."""

    NAME_LENGTH = 40

    player = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    """Empty for a bot's, as it has only one."""
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    objects = TokenQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
