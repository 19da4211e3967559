"""Who may sit with, challenge, follow or be paired with whom. Each `require_` raises a refusal."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from boardgames.accounts import blocks, membership, restrictions
from boardgames.accounts.models import Policy, User
from boardgames.matches import starting
from boardgames.matches.models import Match, Visitor
from boardgames.matches.starting import require_play, require_room
from boardgames.ratings.models import Rating
from boardgames.web.refusals import Invalid, NotAllowed
from games.contract import Illegal
from games.registry import Game, all_games


def is_offered(slug: str) -> bool:
    return slug not in Policy.current().games_off


def offered_games() -> list[Game]:
    return [game for game in all_games() if is_offered(game.slug)]


def require_queue(game: Game, player: Visitor) -> None:
    require_play(game, player)
    starting.require_person_to_pair(player)
    if not game.seats_two:
        allowed = ", ".join(map(str, game.rules.seat_counts))
        raise NotAllowed(
            game.explain(Illegal("seat-count", count=2, allowed=allowed)), code="not_for_two"
        )
    if isinstance(player, User) and (reason := restrictions.on_pairing(player)):
        raise NotAllowed(reason, code="barred_from_pairing")
    if isinstance(player, User):
        require_room(player)


def may_play_rated(player: Visitor) -> bool:
    return membership.is_member(player) and not player.is_bot


def may_be_paired(one: User, other: User) -> bool:
    free = all(player.is_active and not player.is_unpaired for player in (one, other))
    return one != other and free and not blocks.parted(one.pk, [other.pk])


def require_host(host: Visitor, *, rated: bool) -> None:
    starting.require_casual(host, rated=rated)
    if rated and not may_play_rated(host):
        raise Invalid(
            _("A rated match needs a full account. Guests can play casual ones."),
            code="account_needed",
        )


def require_seat(match: Match, player: Visitor) -> None:
    """A visitor who is not logged in is judged as the guest that they would become."""
    require_play(match.game, player)
    seated = [seat.user_id for seat in match.seated if seat.user_id]
    if blocks.parted(player.pk, seated):
        _require_no_own_block(player, seated)
        raise NotAllowed(
            _("No seat at this table is available. Try another table."), code="no_seat_available"
        )
    invited = list(match.invited.all())
    if invited and player not in invited:
        raise NotAllowed(
            _("The seats at this table are kept for the players invited to it."), code="not_invited"
        )
    starting.require_open_to(match, player)
    if match.rated and not may_play_rated(player):
        raise NotAllowed(
            _("This table is rated, so it needs a full account."),
            code="account_needed",
        )
    if not invited and (match.lowest_rating or match.highest_rating):
        _require_rating_in_range(match, player)


def _require_rating_in_range(match: Match, player: Visitor) -> None:
    if player.pk is None or not may_play_rated(player):
        raise NotAllowed(
            _("This table asks for a rating, and guests have none."),
            code="account_needed",
        )
    points = Rating.objects.of(player.pk, match.slug).points
    if match.lowest_rating and points < match.lowest_rating:
        refusal = _("This table asks for a rating of at least %(limit)s. Yours is %(rating)s.")
        raise NotAllowed(
            refusal % {"limit": match.lowest_rating, "rating": points}, code="rating_too_low"
        )
    if match.highest_rating and points > match.highest_rating:
        refusal = _("This table asks for a rating of at most %(limit)s. Yours is %(rating)s.")
        raise NotAllowed(
            refusal % {"limit": match.highest_rating, "rating": points}, code="rating_too_high"
        )


def require_invitation(host: Visitor, opponent: User, *, rated: bool) -> None:
    """For a challenge, and for each other player of a rematch."""
    name = {"name": opponent}
    if opponent == host:
        raise Invalid(_("You cannot challenge yourself."), code="yourself")
    if not opponent.is_active:
        raise Invalid(_("%(name)s no longer plays here.") % name, code="player_gone")
    # One sentence for both, so that it gives neither away.
    if opponent.is_barred or blocks.parted(host.pk, [opponent.pk]):
        _require_no_own_block(host, [opponent.pk])
        raise NotAllowed(
            _("%(name)s is not available for a match.") % name, code="player_unavailable"
        )
    if opponent.is_bot and not Policy.current().api_allowed:
        refusal = _("%(name)s cannot play, as programs are switched off on this site.")
        raise NotAllowed(refusal % name, code="api_off")
    starting.require_casual(opponent, rated=rated)
    if rated and not may_play_rated(opponent):
        raise Invalid(
            _("%(name)s is a guest, and can play only casual matches.") % name,
            code="opponent_is_guest",
        )


def require_company(invited: Collection[User]) -> None:
    """At a larger table, those invited must also be able to sit with each other."""
    ids = [player.pk for player in invited]
    if any(blocks.parted(one, ids) for one in ids[1:]):
        raise NotAllowed(
            _("Not all of these players are available for a match."), code="player_unavailable"
        )


def require_follow(follower: User, player: User) -> None:
    if player == follower:
        raise Invalid(_("You cannot follow yourself."), code="yourself")
    if not player.is_active:
        raise Invalid(_("%(name)s no longer plays here.") % {"name": player}, code="player_gone")
    if blocks.parted(follower.pk, [player.pk]):
        _require_no_own_block(follower, [player.pk])
        raise NotAllowed(
            _("%(name)s cannot be followed just now.") % {"name": player},
            code="player_unavailable",
        )


def _require_no_own_block(player: Visitor, others: Collection[int]) -> None:
    """Only the one who made a block is told of it."""
    theirs = Q(blocked__in=others) | Q(blocked__bots__in=others)
    if isinstance(player, User) and (block := player.blocks.filter(theirs).first()):
        refusal = _("You have blocked %(name)s. Unblock them first.")
        raise NotAllowed(refusal % {"name": block.blocked}, code="you_block_them")
