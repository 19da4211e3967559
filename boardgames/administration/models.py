import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from boardgames.accounts.models import User

NOTE_LENGTH = 60


def new_key() -> str:
    return secrets.token_urlsafe(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(uses_left__gt=0, until__gt=timezone.now())


class Invitation(models.Model):
    """A link that lets people sign up while registration is by invitation."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    uses_left = models.PositiveIntegerField()
    until = models.DateTimeField()
    note = models.CharField(max_length=NOTE_LENGTH, blank=True, db_default="")

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("administration:invited", args=[self.key])


class Admission(models.Model):
    """The invitation by which a member came. It outlasts the link."""

    player = models.OneToOneField(User, models.CASCADE, related_name="admission")
    invitation = models.PositiveBigIntegerField()
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"#{self.invitation} {self.note}".strip()
