from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User
from boardgames.matches.models import Match

KINDS: dict[str, Any] = {}
"""Each `kinds.Kind` by its code, as `kinds.register` puts it here."""


def still_true(codes: Collection[str] = KINDS) -> models.Q:
    each = (models.Q(kind=code) & kind.holds for code, kind in KINDS.items() if code in codes)
    return reduce(or_, each, models.Q())


class Topic(models.TextChoices):
    """What a player can choose to have pushed."""

    TURN = "turn", _("It is my turn")
    CHALLENGE = "challenge", _("A challenge or an invitation")
    ROUND = "round", _("A tournament or its round starts")
    MESSAGE = "message", _("A message in a turn-based match, or news")


class NotificationQuerySet(models.QuerySet["Notification"]):
    def still_true(self) -> "NotificationQuerySet":
        return self.filter(still_true())

    def unread(self) -> "NotificationQuerySet":
        return self.filter(read_at=None).still_true()


class Notification(models.Model):
    """Codes and parameters, never a sentence. Make one with `notifying.notify`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=80)
    """Names the occasion, so that it is told once."""
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    params = models.JSONField(default=dict)

    # How the match stood, in columns, so that a query can tell whether the notice still holds.
    event_count = models.PositiveIntegerField(null=True)
    flag_at = models.FloatField(null=True)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read_at = models.DateTimeField(null=True)
    mail_due_at = models.DateTimeField(null=True)
    mail_failures = models.PositiveSmallIntegerField(default=0)
    mailed_at = models.DateTimeField(null=True)
    """Set just before the mail is handed over."""
    push_due_at = models.DateTimeField(null=True)
    push_failures = models.PositiveSmallIntegerField(default=0, db_default=0)
    pushed_at = models.DateTimeField(null=True)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "kind", "key"], name="one_notice_an_occasion")
        ]
        indexes = [
            models.Index(fields=["user", "read_at"], name="notice_unread"),
            models.Index(
                fields=["mail_due_at"],
                condition=models.Q(mail_due_at__isnull=False),
                name="notice_mail_due",
            ),
            models.Index(
                fields=["push_due_at"],
                condition=models.Q(push_due_at__isnull=False),
                name="notice_push_due",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"

    @property
    def text(self) -> str:
        """In the active language and time zone."""
        return str(KINDS[self.kind].words(self))

    @property
    def path(self) -> str:
        return str(KINDS[self.kind].path(self))


class Reader(models.Model):
    """Whether a player wants mail, and what their browser last said, which a mail cannot ask."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    wants_mail = models.BooleanField(default=True)
    topics_off = models.JSONField(default=list, db_default=[])
    """Each `Topic` that is not to be pushed."""
    language = models.CharField(max_length=10, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    origin = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Reader {self.user_id}"

    @classmethod
    def of(cls, user_id: int) -> "Reader":
        return cls.objects.filter(user=user_id).first() or cls(user_id=user_id)


class Device(models.Model):
    """A browser's subscription to push. Its address and keys are secrets."""

    LONGEST_ENDPOINT = 2000

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    login = models.CharField(max_length=64)
    """A digest of the login that it belongs to. What ends that login ends its pushes."""
    created_at = models.DateTimeField(default=timezone.now)
    delivered_at = models.DateTimeField(null=True)
    error = models.CharField(max_length=60, blank=True)
    """Why the latest push failed. Empty if it did not."""

    def __str__(self) -> str:
        return f"Device {self.pk}"


class PushKey(models.Model):
    """One row: the site's VAPID key. It is in the database, so that backups hold it."""

    private = models.CharField(max_length=50)
    public = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.public


class Sweep(models.Model):
    """One row: the `sitetime` up to which waiting turns and near deadlines have been told."""

    until = models.FloatField()
    visits_until = models.DateTimeField(null=True)
    """Up to when the turns of those who left their boards have been looked at again."""

    def __str__(self) -> str:
        return f"Swept until {self.until}"
