"""Deletes an account. Its row stays, emptied and renamed, as its opponents' opponent."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby import challenges, withdrawing
from boardgames.moderation import powers
from boardgames.moderation.models import Kind
from boardgames.privacy import copies, relations
from boardgames.tokens import issuing
from boardgames.tokens.models import Token
from boardgames.web.refusals import NotAllowed
from boardgames.web.transactions import action


def anonymous_name(number: int) -> str:
    """Nobody can have chosen it: see `names.FOR_THE_SITE`."""
    return f"deleted-{number}"


def delete_account(player: User) -> None:
    """With their bots. Raises ValidationError for the last administrator."""
    _require_a_successor(player)
    issuing.end(Token.objects.kept_by(player))  # Or a program would answer each forfeit anew.
    while True:
        # Matches are locked before players, so they cannot be ended under the player's lock.
        for leaver in (player, *player.bots.all()):
            withdrawing.from_everything(leaver)
        challenges.put_down_to_owner(player)
        if _erase_unless_playing(player):
            return


def require_deletable(bot: User) -> None:
    """By its owner, who could otherwise shed its sanction and keep their own account."""
    if bot.sanctions.in_force().filter(kind__in=(Kind.BAN, Kind.BAR)).exists():
        refusal = _("A bot cannot be deleted while it is banned or barred.")
        raise NotAllowed(refusal, code="sanctioned")


def _require_a_successor(player: User) -> None:
    if powers.is_sole_administrator(player):
        refusal = _("You are the only administrator. Appoint another first.")
        raise ValidationError(refusal, code="last_administrator")


@action
def _erase_unless_playing(player: User) -> bool:
    # All administrators, or the last two could leave at the same moment.
    peers = User.objects.filter(is_superuser=True) if player.is_superuser else ()
    User.objects.locked(each.pk for each in (player, *peers, *player.bots.all()))
    _require_a_successor(player)
    # Read again, as a bot may have been made before its owner was locked.
    leavers = [*User.objects.locked(player.bots.values_list("pk", flat=True)).values(), player]
    if any(map(withdrawing.is_needed, leavers)):  # A match has started meanwhile.
        return False
    issuing.end(Token.objects.kept_by(player))
    for leaver in leavers:
        _erase(leaver)
    return True


def _erase(player: User) -> None:
    name = anonymous_name(player.pk)
    copies.remove(player, name)
    for model, column in relations.DELETED:
        model._base_manager.filter(**{column: player}).delete()
    for (model, column), values in relations.CLEARED.items():
        model._base_manager.filter(**{column: player}).update(**values)
    # From a new instance, so that every other column returns to its default.
    emptied = User(pk=player.pk, username=name, is_active=False, deleted_at=timezone.now())
    emptied.is_bot = player.is_bot
    emptied.set_unusable_password()
    emptied.save(force_update=True)
