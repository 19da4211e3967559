"""Who is in a tournament. Nobody with an account is entered but by their own word.

A bot's owner speaks for it too.
"""

from collections.abc import Collection

from django.utils.translation import gettext as _

from boardgames.accounts import blocks, restrictions
from boardgames.accounts.models import User
from boardgames.matches.models import Visitor
from boardgames.moderation import watching
from boardgames.tournaments import bots, changing, leagues, notices, pairing, standings
from boardgames.tournaments.changing import as_organiser, locked, publish
from boardgames.tournaments.models import Deed, Entrant, Format, State, Status, Tournament
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.text import fold
from boardgames.web.transactions import retrying

_MAX_LISTED = 1000
"""Entrants of any kind, those who are only invited or were removed included."""


def entrant_of(tournament: Tournament, visitor: Visitor) -> Entrant | None:
    return tournament.entrants.filter(user=visitor.pk).first() if visitor.pk else None


def _why_shut_out(tournament: Tournament, player: User) -> str:
    if not player.is_active:
        return _("This account can no longer play.")
    return (restrictions.on_rated_play if tournament.rated else restrictions.on_play)(player)


def require_entry(tournament: Tournament, visitor: Visitor) -> None:
    """A visitor who is not logged in is judged as the guest that they would become."""
    changing.require_unfinished(tournament)
    bots.require_fit(tournament, visitor)
    bot = visitor if isinstance(visitor, User) and visitor.is_bot else None
    entrant = entrant_of(tournament, visitor)
    if bot:
        removed = tournament.entrants.filter(state=State.REMOVED, user__in=[bot.pk, bot.owner_id])
        if found := removed.first():
            refusal = _("The organiser has removed %(name)s from this tournament.")
            raise NotAllowed(refusal % {"name": found.user}, code="removed")
    elif entrant and entrant.state == State.REMOVED:
        raise NotAllowed(_("The organiser has removed you from this tournament."), code="removed")
    if tournament.rated and (not isinstance(visitor, User) or visitor.is_guest):
        refusal = _("This tournament is rated, so it needs a full account. Sign up or log in.")
        raise NotAllowed(refusal, code="account_needed")
    if isinstance(visitor, User) and (reason := _why_shut_out(tournament, visitor)):
        raise NotAllowed(reason, code="barred")
    if not (entrant and entrant.is_ranked):
        _require_room(tournament)
    if bot:
        bots.require_the_api()
        siblings = tournament.entrants.filter(user__owner=bot.owner_id).select_related("user")
        bots.require_room(tournament, bot, siblings)


def own_bot(owner: Visitor, name: str) -> User:
    """For `join` and `withdraw`, on its owner's word."""
    bot = User.objects.named(name).filter(owner=owner.pk or 0, deleted_at=None).first()
    if bot is None:
        raise NotAllowed(_("You have no bot of that name."), code="not_your_bot")
    return bot


def _require_room(tournament: Tournament) -> None:
    if tournament.format == Format.KNOCKOUT and tournament.status != Status.OPEN:
        refusal = _("Nobody can enter a knockout once it has started.")
        raise Outdated(refusal, code="already_started")
    entrants = list(tournament.entrants.all())
    if (
        sum(one.is_ranked for one in entrants) >= tournament.capacity
        or len(entrants) >= _MAX_LISTED
    ):
        refusal = _("This tournament is full: it takes %(limit)s players.")
        raise Outdated(refusal % {"limit": tournament.capacity}, code="tournament_full")


def set_state(tournament: Tournament, entrant: Entrant, state: State) -> None:
    """Someone comes or goes, other than by missing a match. The caller locks and publishes."""
    was_present, entrant.state = entrant.is_present, state
    # Only its state: a draft that was dropped since it was read may have taken its seed.
    entrant.save(update_fields=["state"] if entrant.pk else None)
    changing.call_again([entrant])
    if was_present == entrant.is_present:
        return
    is_new = entrant.pk not in standings.ever_paired(tournament)
    if tournament.format == Format.SWISS or is_new:
        pairing.drop_draft(tournament)
    if is_new and entrant.is_present and tournament.is_league and tournament.started_at:
        leagues.seat_latecomer(tournament, entrant)


@retrying
def join(code: str, visitor: Visitor) -> None:
    """Enter, accept an invitation, or come back."""
    with locked(code) as tournament:
        player = User.objects.locked([visitor.pk]).get(visitor.pk or 0)
        if player is None:
            raise NotAllowed(_("Log in to enter."), code="login_needed")
        require_entry(tournament, player)
        entrant = entrant_of(tournament, player) or Entrant(
            tournament=tournament, user=player, state=State.INVITED
        )
        if not entrant.is_present:
            set_state(tournament, entrant, State.PRESENT)
            watching.look_at_a_name(tournament.code, entrant.name, player)
            publish(tournament)


@retrying
def withdraw(code: str, visitor: Visitor) -> None:
    """Sit out until further notice, or decline an invitation. A match in play goes on."""
    with locked(code) as tournament:
        changing.require_unfinished(tournament)
        if visitor.pk is None:
            raise NotAllowed(_("You are not in this tournament."), code="not_entered")
        entrant = entrant_of(tournament, visitor)
        if entrant and entrant.state not in (State.WITHDRAWN, State.REMOVED):
            set_state(tournament, entrant, State.WITHDRAWN)
            publish(tournament)


@retrying
def invite(code: str, organiser: Visitor, player: User) -> None:
    """It also lets someone who was removed come back. Nobody is sent a second notice."""
    with as_organiser(code, organiser) as (tournament, actor):
        changing.require_unfinished(tournament)
        entrant, name = entrant_of(tournament, player), {"name": player}
        if entrant and entrant.state in (State.PRESENT, State.INVITED):
            return
        bots.require_fit(tournament, player)
        if not invitable(tournament, actor, [player]):
            if tournament.rated and player.is_guest:
                refusal = _("%(name)s is a guest, and can play only casual matches.")
                raise Invalid(refusal % name, code="opponent_is_guest")
            refusal = _("%(name)s is not available for a match.")
            raise NotAllowed(refusal % name, code="player_unavailable")
        if not (entrant and entrant.is_ranked):
            _require_room(tournament)
        entrant = entrant or Entrant(tournament=tournament, user=player, state=State.INVITED)
        set_state(tournament, entrant, State.INVITED)
        changing.record(tournament, actor, Deed.INVITED, entrants=[entrant.pk])
        notices.tell_of_invitation(tournament, actor, [player])


def invitable(tournament: Tournament, host: User, players: Collection[User]) -> list[User]:
    parted = blocks.parted_from(host.pk)
    return [
        player
        for player in players
        if player.pk not in parted
        and not _why_shut_out(tournament, player)
        and not (tournament.rated and player.is_guest)
    ]


@retrying
def enter_by_name(code: str, organiser: Visitor, name: str) -> None:
    """For someone with no device. The name of one who was removed brings them back."""
    with as_organiser(code, organiser) as (tournament, actor):
        changing.require_unfinished(tournament)
        bots.require_fit(tournament, None)
        entrants = changing.entrants_of(tournament).values()
        namesakes = [
            one
            for one in entrants
            if fold(one.name) == fold(name) and (one.is_ranked or not one.user)
        ]
        if any(one.user or one.is_present for one in namesakes):
            refusal = _("Someone in this tournament already has that name.")
            raise Invalid(refusal, code="name_taken")
        new = Entrant(tournament=tournament, given_name=name, state=State.INVITED)
        entrant = namesakes[0] if namesakes else new
        if not entrant.is_ranked:
            _require_room(tournament)
        set_state(tournament, entrant, State.PRESENT)
        changing.record(tournament, actor, Deed.ENTERED, entrants=[entrant.pk])
        watching.look_at_a_name(tournament.code, entrant.name, actor)


@retrying
def remove(code: str, organiser: Visitor, key: int) -> None:
    """They keep their results, and cannot come back unless they are invited."""
    with as_organiser(code, organiser) as (tournament, actor):
        changing.require_unfinished(tournament)
        if (entrant := tournament.entrants.filter(pk=key).first()) is None:
            raise Invalid(_("That player is not in this tournament."), code="no_such_entrant")
        if entrant.state != State.REMOVED:
            told = [] if entrant.state == State.INVITED else [entrant]
            set_state(tournament, entrant, State.REMOVED)
            changing.record(tournament, actor, Deed.REMOVED, entrants=[entrant.pk])
            notices.tell(tournament, told, notices.REMOVED, but=actor)
