"""Opening a table, sitting down at one, and leaving it before its match starts."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby import admission
from boardgames.matches import starting
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Closure, Match, Origin, Seat, Status, Visitor
from boardgames.matches.scene import Scene
from boardgames.matches.signals import players_invited
from boardgames.matches.starting import Rights, Terms
from boardgames.notifications.match_kinds import CHALLENGE, CLOSED
from boardgames.notifications.models import Notification
from boardgames.notifications.notifying import notify
from boardgames.realtime import broadcast
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import action, retrying
from games.registry import Game

TOPIC = "lobby"


@action
def open_table(
    game: Game,
    host: User,
    terms: Terms,
    invited: Collection[User] = (),
    *,
    rematch_of: Match | None = None,
    side: int = 0,
) -> Match:
    """`side` is the host's seat."""
    for player in invited:
        admission.require_invitation(host, player, rated=terms.rated)
    admission.require_company(invited)
    admission.require_host(host, rated=terms.rated)
    origin = Origin.REMATCH if rematch_of else Origin.CHALLENGE if invited else _origin_of(terms)
    rights = Rights.of(rematch_of) if rematch_of else Rights()
    match = starting.start(game, {side: host}, terms, origin=origin, rights=rights, invited=invited)
    if rematch_of:
        rematch_of.rematch = match
        rematch_of.save(update_fields=["rematch"])
    _tell_lobby(match)
    if invited:
        players_invited.send(Match, match=match)
    return match


def _origin_of(terms: Terms) -> Origin:
    if terms.position:
        return Origin.SET_POSITION
    return Origin.TABLE if terms.listed else Origin.LINK


@action
def start_between(game: Game, players: Sequence[User], terms: Terms) -> Match:
    """A match from quick pairing, which never waits as a table."""
    match = starting.start(game, dict(enumerate(players)), terms, origin=Origin.PAIRING)
    _tell_lobby(match)
    return match


@retrying
def join(code: str, player: Visitor) -> Scene:
    """Take a free seat. The last one starts the match."""
    with locked(code) as match:
        if not isinstance(player, User):
            raise NotAllowed(_("Log in to take a seat."), code="login_needed")
        if match.seat_of(player):
            return Scene.of(match)
        require_a_seat_for(match, player)
        return _seat(match, Seat(user=player))


@retrying
def add_bot(code: str, player: Visitor, level: int) -> Scene:
    with locked(code) as match:
        if player.pk != match.host_id:
            raise NotAllowed(_("Only the host can add a bot."), code="not_host")
        if match.status != Status.WAITING:
            raise Outdated(_("This table has no free seat."), code="table_full")
        if not match.game.mind or match.rated or match.invited.exists():
            raise NotAllowed(_("A bot cannot sit at this table."), code="no_bots")
        starting.require_play(match.game, player)
        return _seat(match, Seat(bot_level=level))


def _seat(match: Match, seat: Seat) -> Scene:
    scene = starting.fill(match, seat)
    _tell_lobby(match)
    return scene


def require_a_seat_for(match: Match, player: Visitor) -> None:
    if match.closure == Closure.GAME_OFF:
        starting.require_play(match.game, player)  # Its refusal names the cause.
    if match.status == Status.CANCELLED:
        raise Outdated(_("This table was cancelled."), code="table_cancelled")
    if match.status != Status.WAITING:
        raise Outdated(
            _("Someone else took the last seat. You can watch, or open a table."), code="table_full"
        )
    admission.require_seat(match, player)


@retrying
def leave(code: str, player: Visitor) -> Scene:
    """Give up a seat. When the host does, the table is cancelled."""
    with locked(code) as match:
        seat = match.seat_of(player)
        if seat is None:
            raise NotAllowed(_("You have no seat at this table."), code="no_seat")
        if match.started_at:
            raise Outdated(_("The match has already started."), code="already_started")
        if player.pk == match.host_id:
            return cancel(match, Closure.BY_HOST, knowing=[match.host_id])
        _tell_lobby(match)
        seat.delete()
        del match.seated
        return publish(match)


def cancel(
    match: Match, why: Closure = Closure.PLAYER_GONE, knowing: Collection[int] = ()
) -> Scene:
    """Close a locked table whose match has not started, and tell all but those `knowing`."""
    _tell_lobby(match)
    match.status, match.closure = Status.CANCELLED, why
    for user_id in sorted(_expecting(match).difference(knowing)):
        notify(user_id, CLOSED, key=match.code, match=match)
    match.seats.all().delete()
    del match.seated
    return publish(match)


def _expecting(match: Match) -> set[int]:
    """An invitation that is taken back before it was read leaves nothing behind."""
    invited = set(match.invited.values_list("pk", flat=True))
    if match.closure not in (Closure.HOST_AWAY, Closure.LAPSED):
        notices = Notification.objects.filter(user__in=invited, kind=CHALLENGE.code, key=match.code)
        unseen = notices.filter(read_at=None, mailed_at=None)
        invited -= set(unseen.values_list("user", flat=True))
    return invited | {seat.user_id for seat in match.seated if seat.user_id}


def _refresh_original(rematch: Match) -> None:
    """Its board offers the rematch. After the commit, as `rematches.ask` locks that one first."""
    for code in Match.objects.filter(rematch=rematch).values_list("code", flat=True):
        with locked(code) as original:
            publish(original)


def _tell_lobby(match: Match) -> None:
    transaction.on_commit(lambda: _refresh_original(match), robust=True)
    if match.listed:
        broadcast.after_commit(TOPIC, "tables")
    seated = [seat.user_id for seat in match.seated if seat.user_id]
    for user_id in {*seated, *match.invited.values_list("pk", flat=True)}:
        broadcast.after_commit(broadcast.player_topic(user_id), "own_tables", match.code.encode())
