"""Deletes an account. Its row stays, emptied and renamed, as its opponents' opponent."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby import withdrawing
from boardgames.matches import changing
from boardgames.matches.models import Match
from boardgames.moderation import powers
from boardgames.privacy import copies, relations


def anonymous_name(number: int) -> str:
    """Nobody can have chosen it: see `names.FOR_THE_SITE`."""
    return f"deleted-{number}"


def delete_account(player: User) -> None:
    """Raises ValidationError for the last administrator."""
    if not powers.is_sole_administrator(player):
        # Each match in a transaction of its own, as one for all could deadlock with an opponent's
        # ending. A match that was filed later would bring back some of what is erased below.
        withdrawing.from_everything(player)
        changing.file_all(Match.objects.filter(seats__user=player))
    with transaction.atomic():
        if player.is_superuser:  # Or the last two could leave at the same moment.
            list(
                User.objects.filter(is_superuser=True).order_by("pk").select_for_update(no_key=True)
            )
        if powers.is_sole_administrator(player):
            refusal = _("You are the only administrator. Appoint another first.")
            raise ValidationError(refusal, code="last_administrator")
        withdrawing.from_everything(player)  # One may have started meanwhile.
        name = anonymous_name(player.pk)
        copies.remove(player, name)
        for model, column in relations.DELETED:
            model._base_manager.filter(**{column: player}).delete()
        for (model, column), values in relations.CLEARED.items():
            model._base_manager.filter(**{column: player}).update(**values)
        # From a new instance, so that every other column returns to its default.
        emptied = User(pk=player.pk, username=name, is_active=False, deleted_at=timezone.now())
        emptied.set_unusable_password()
        emptied.save(force_update=True)
