from typing import Any, NoReturn

from django.db import models
from django.utils import timezone

from boardgames.accounts.models import User


class Sealed(Exception):
    """The log only grows."""


class EntryQuerySet(models.QuerySet["Entry"]):
    def update(self, **fields: Any) -> NoReturn:
        raise Sealed

    def delete(self) -> NoReturn:
        raise Sealed


def _player() -> "models.ForeignKey[User | None, User | None]":
    # No constraint: an entry outlives a guest who is merged or cleared away.
    return models.ForeignKey(
        User, models.DO_NOTHING, null=True, related_name="+", db_constraint=False
    )


class Entry(models.Model):
    """One thing that staff, or the site itself (no actor), did."""

    at = models.DateTimeField(default=timezone.now)
    actor = _player()
    action = models.CharField(max_length=40, db_index=True)
    player = _player()
    """Whom it concerns."""
    subject = models.CharField(max_length=200, blank=True)
    """What else it concerns, such as a match's code or a setting's name."""
    reason = models.TextField(blank=True)
    details = models.JSONField(default=dict)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return self.action

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise Sealed
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Sealed
