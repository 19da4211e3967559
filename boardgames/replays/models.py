import secrets

from django.db import models
from django.urls import reverse


def new_key() -> str:
    return secrets.token_hex(16)


class Upload(models.Model):
    """A record that a visitor sent, which opens for anyone who has its key."""

    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    record = models.TextField()
    """JSON in ASCII, as PostgreSQL's own JSON cannot hold every character that a name may."""
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Upload {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("replays:uploaded", args=[self.key])
