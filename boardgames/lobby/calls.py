"""Shows a place in the queue on every page, and has that page keep it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby.models import Seek
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency
from boardgames.web import compiled


@calls.source
def _place_in_the_queue(player: User, here: str) -> Iterator[Call]:
    if not (keys := [key for (key,) in _seeks(player.pk)]):
        return
    for seek in Seek.objects.filter(pk__in=keys):
        yield Call(
            Urgency.WAITING,
            seek.get_absolute_url(),
            _("Looking for an opponent"),
            f"{seek.game.title} · {seek.pace.label}",
            _("View"),
            seek.game,
            keep_url=seek.get_absolute_url(),
        )


@compiled.query
def _seeks(user_id: int) -> QuerySet[Seek, tuple[int]]:
    return Seek.objects.filter(user=user_id, match=None).values_list("pk")


@receiver([post_save, post_delete], sender=Seek)
def _tell_other_pages(instance: Seek, created: bool = True, **kwargs: Any) -> None:
    if created:  # Or deleted, but not just renewed.
        calls.refresh(instance.user_id)
