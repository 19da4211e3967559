"""Shows a place in the queue on every page, and has that page keep it."""

from collections.abc import Iterator
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby.models import Seek
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency


@calls.source
def _place_in_the_queue(player: User, here: str) -> Iterator[Call]:
    for seek in Seek.objects.filter(user=player, match=None):
        yield Call(
            Urgency.WAITING,
            seek.get_absolute_url(),
            _("Looking for an opponent"),
            f"{seek.game.title} · {seek.pace.label}",
            _("View"),
            seek.game,
            keep_url=seek.get_absolute_url(),
        )


@receiver([post_save, post_delete], sender=Seek)
def _tell_other_pages(instance: Seek, created: bool = True, **kwargs: Any) -> None:
    if created:  # Or deleted, but not just renewed.
        calls.refresh(instance.user_id)
