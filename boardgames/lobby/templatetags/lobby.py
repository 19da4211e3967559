"""What other apps' templates need to know of tables and players."""

from django import template

from boardgames.accounts.models import User
from boardgames.lobby import admission, listing, people
from boardgames.lobby.models import Follow
from boardgames.matches import holidays, presence, starting
from boardgames.matches.models import Holiday, Match, Visitor
from boardgames.web.refusals import Refusal
from games.registry import Game

register = template.Library()


@register.filter
def follows(viewer: Visitor, player: User) -> bool:
    return Follow.objects.filter(follower=viewer.pk or 0, followed=player).exists()


@register.filter
def blocks(viewer: Visitor, player: User) -> bool:
    return isinstance(viewer, User) and viewer.blocks.filter(blocked=player).exists()


@register.filter
def is_offered(game: Game) -> bool:
    return admission.is_offered(game.slug)


@register.filter
def play_refusal(game: Game, viewer: Visitor) -> str:
    try:
        starting.require_play(game, viewer)
    except Refusal as refusal:
        return refusal.message
    return ""


@register.filter
def seat_refusal(match: Match, viewer: Visitor) -> str:
    try:
        admission.require_seat(match, viewer)
    except Refusal as refusal:
        return refusal.message
    return ""


@register.filter
def host_rating(match: Match) -> str:
    return listing.host_ratings([match]).get(match.pk, "")


@register.filter
def holidays_at(match: Match) -> list[Holiday]:
    """Of those at a waiting table, or invited to it, whose clocks would stand still."""
    if match.pace.bank or not match.may_pause:
        return []
    players = [seat.user_id for seat in match.seated if seat.user_id]
    return holidays.current_of([*players, *match.invited.values_list("pk", flat=True)])


@register.filter
def is_offline_bot(player: User | None) -> bool:
    return bool(player and presence.is_offline_bot(player))


@register.inclusion_tag("lobby/bots_link.html")
def bots_link(viewer: Visitor, game: Game | None = None) -> dict[str, object]:
    online = list(people.bots(viewer.pk).values_list("is_online", flat=True))
    return {"any": bool(online), "online": sum(online), "game": game}


@register.inclusion_tag("lobby/own_bots.html")
def bots_of(owner: User, viewer: Visitor) -> dict[str, object]:
    return {"bots": people.bots(viewer.pk).filter(owner=owner)}


register.filter(listing.rating_range)
