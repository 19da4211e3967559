"""Who may sit with, challenge, follow or be paired with whom. Each `require_` raises a refusal."""

from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches.models import Match, Visitor
from boardgames.matches.refusals import Invalid, NotAllowed
from boardgames.ratings.models import Rating


def may_play_rated(player: Visitor) -> bool:
    return isinstance(player, User) and not player.is_guest


def may_be_paired(one: User, other: User) -> bool:
    return one != other and one.is_active and other.is_active


def require_host(host: Visitor, *, rated: bool) -> None:
    if rated and not may_play_rated(host):
        raise Invalid(_("A rated match needs a full account. Sign up, or play a casual one."))


def require_seat(match: Match, player: Visitor) -> None:
    """A visitor who is not logged in is judged as the guest that they would become."""
    invited = list(match.invited.all())
    if invited and player not in invited:
        raise NotAllowed(_("The seats at this table are kept for the players invited to it."))
    if match.rated and not may_play_rated(player):
        raise NotAllowed(_("This table is rated, so it needs a full account. Sign up or log in."))
    if not invited and (match.lowest_rating or match.highest_rating):
        _require_rating_in_range(match, player)


def _require_rating_in_range(match: Match, player: Visitor) -> None:
    if player.pk is None or not may_play_rated(player):
        raise NotAllowed(
            _("This table asks for a rating, and guests have none. Sign up or log in.")
        )
    points = Rating.objects.of(player.pk, match.slug).points
    if match.lowest_rating and points < match.lowest_rating:
        refusal = _("This table asks for a rating of at least %(limit)s. Yours is %(rating)s.")
        raise NotAllowed(refusal % {"limit": match.lowest_rating, "rating": points})
    if match.highest_rating and points > match.highest_rating:
        refusal = _("This table asks for a rating of at most %(limit)s. Yours is %(rating)s.")
        raise NotAllowed(refusal % {"limit": match.highest_rating, "rating": points})


def require_invitation(host: Visitor, opponent: User, *, rated: bool) -> None:
    """For a challenge, and for each other player of a rematch."""
    name = {"name": opponent.username}
    if opponent == host:
        raise Invalid(_("You cannot challenge yourself."))
    if not opponent.is_active:
        raise Invalid(_("%(name)s no longer plays here.") % name)
    if rated and not may_play_rated(opponent):
        raise Invalid(_("%(name)s is a guest, and can play only casual matches.") % name)


def require_follow(follower: User, player: User) -> None:
    if player == follower:
        raise Invalid(_("You cannot follow yourself."))
    if not player.is_active:
        raise Invalid(_("%(name)s no longer plays here.") % {"name": player.username})
