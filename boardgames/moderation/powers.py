"""Who may act on whom."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches.models import Status
from boardgames.moderation.models import Report, Sanction
from boardgames.web.refusals import NotAllowed

STAFF = Q(is_moderator=True) | Q(is_superuser=True) | Q(is_staff=True)


def is_staff(player: User) -> bool:
    return player.is_moderator or player.is_superuser or player.is_staff


def out_of_reach(moderator: User) -> QuerySet[User]:
    """Those whose cases and appeals this moderator may not even read."""
    own = Q(pk=moderator.pk)
    return User.objects.filter(own if moderator.is_administrator else own | STAFF)


def may_read(moderator: User, player: User) -> bool:
    outranks = moderator.is_administrator or not is_staff(player)
    return moderator.may_moderate and moderator != player and outranks


def is_sole_administrator(player: User) -> bool:
    """Nobody may read the reports about such a player until there is a second."""
    others = User.objects.filter(is_superuser=True).exclude(pk=player.pk)
    return player.is_superuser and not any(other.is_administrator for other in others)


def require_reader(moderator: User, player: User) -> None:
    if moderator == player:
        raise NotAllowed(_("Nobody handles their own case."), code="own_case")
    if not may_read(moderator, player):
        raise NotAllowed(
            _("Only an administrator can handle a case about the site’s staff."), code="staff_case"
        )


def require_judge(moderator: User, player: User) -> None:
    """A party to the quarrel stands aside, unless the site has nobody else."""
    require_reader(moderator, player)
    if _is_involved(moderator, player) and _others(moderator, player):
        raise NotAllowed(
            _("You reported this player or are playing them, so another moderator decides."),
            code="involved",
        )


def require_sanctionable(player: User) -> None:
    if player.is_superuser:
        raise NotAllowed(
            _("An administrator cannot be sanctioned while they hold that role."),
            code="administrator",
        )
    if player.deleted_at:
        raise NotAllowed(_("This account has been deleted."), code="account_deleted")


def require_appeal_judge(moderator: User, sanction: Sanction) -> None:
    require_reader(moderator, sanction.player)
    if sanction.moderator_id == moderator.pk:
        if _others(moderator, sanction.player):
            raise NotAllowed(
                _("You gave this sanction, so another moderator hears the appeal."), code="involved"
            )
    elif _is_involved(moderator, sanction.player):
        others = _others(moderator, sanction.player)
        if any(other.pk != sanction.moderator_id for other in others):
            require_judge(moderator, sanction.player)


def _is_involved(moderator: User, player: User) -> bool:
    reported = Report.objects.open().filter(case__player=player, reporter=moderator)
    playing = moderator.seats.filter(
        ended_at=None, match__status=Status.PLAYING, match__seats__user=player
    )
    return reported.exists() or playing.exists()


def _others(moderator: User, player: User) -> list[User]:
    """Who else could decide, having no part in it."""
    staff = User.objects.filter(STAFF).exclude(pk=moderator.pk)
    return [other for other in staff if may_read(other, player) and not _is_involved(other, player)]
