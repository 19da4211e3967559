"""Who may act on whom."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches.models import Status
from boardgames.moderation.models import Category, Report, Sanction
from boardgames.web.refusals import NotAllowed

STAFF = Q(is_moderator=True) | Q(is_superuser=True) | Q(is_staff=True)


def is_staff(player: User) -> bool:
    return player.is_moderator or player.is_superuser or player.is_staff


def out_of_reach(moderator: User) -> QuerySet[User]:
    """Those whose cases and appeals this moderator may not even read."""
    own = Q(pk=moderator.pk) | Q(owner=moderator)
    return User.objects.filter(own if moderator.is_administrator else own | STAFF)


def may_read(moderator: User, player: User) -> bool:
    outranks = moderator.is_administrator or not is_staff(player)
    return moderator.may_moderate and not _is_own(moderator, player) and outranks


def _is_own(moderator: User, player: User) -> bool:
    return moderator.pk in (player.pk, player.owner_id)


def is_sole_administrator(player: User) -> bool:
    """Nobody may read the reports about such a player until there is a second."""
    others = User.objects.filter(is_superuser=True).exclude(pk=player.pk)
    return player.is_superuser and not any(other.is_administrator for other in others)


def require_reader(moderator: User, player: User) -> None:
    if _is_own(moderator, player):
        raise NotAllowed(_("Nobody handles their own case."), code="own_case")
    if not may_read(moderator, player):
        raise NotAllowed(
            _("Only an administrator can handle a case about the site’s staff."), code="staff_case"
        )


def readers_of(player: User) -> list[User]:
    return [one for one in User.objects.filter(STAFF) if may_read(one, player)]


def require_judge(moderator: User, player: User, sanction: Sanction | None = None) -> None:
    """A party to the quarrel stands aside, unless the site has nobody else."""
    require_reader(moderator, player)
    if _is_involved(moderator, player, sanction) and not all(
        _is_involved(other, player, sanction) for other in readers_of(player)
    ):
        raise _stand_aside()


def _stand_aside() -> NotAllowed:
    return NotAllowed(
        _(
            "You reported this player, are playing them or sat at the reported table, "
            "so another moderator decides."
        ),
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


def appeal_judges(sanction: Sanction) -> list[User]:
    """Those with no part in it. Failing them, whoever gave it, and only then a party to it."""
    parts = {
        one: (_is_involved(one, sanction.player, sanction), one.pk == sanction.moderator_id)
        for one in readers_of(sanction.player)
    }
    return [one for one, part in parts.items() if part == min(parts.values())]


def require_appeal_judge(moderator: User, sanction: Sanction) -> None:
    require_reader(moderator, sanction.player)
    if moderator in appeal_judges(sanction):
        return
    if sanction.moderator_id == moderator.pk:
        raise NotAllowed(
            _("You gave this sanction, so another moderator hears the appeal."), code="involved"
        )
    raise _stand_aside()


def _is_involved(moderator: User, player: User, sanction: Sanction | None) -> bool:
    """In the player's open case, or in the one that led to this sanction."""
    cases = Q(case__closed_at=None)
    own_tables = moderator.seats.values("match")
    if sanction:
        cases |= Q(case__in=sanction.cases())
        touched = Q(match=sanction.match_id) | Q(match__in=sanction.annulments.values("match"))
        if own_tables.filter(touched).exists():
            return True
    # The site's own report of abandoning is nobody's quarrel.
    at_the_table = Q(match__in=own_tables) & ~Q(category=Category.ABANDONING)
    reports = Report.objects.filter(
        cases, Q(reporter=moderator) | at_the_table, case__player=player
    )
    playing = moderator.seats.filter(
        ended_at=None, match__status=Status.PLAYING, match__seats__user=player
    )
    return reports.exists() or playing.exists()
