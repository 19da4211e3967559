"""Making a tournament, changing its terms, and running it again."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts import restrictions
from boardgames.accounts.models import Organisers, Policy, User
from boardgames.matches import starting
from boardgames.matches.models import Visitor
from boardgames.moderation import watching
from boardgames.tournaments import (
    arrangements,
    bots,
    changing,
    entering,
    notices,
    pairing,
    standings,
)
from boardgames.tournaments.changing import as_organiser, publish
from boardgames.tournaments.models import (
    UNFINISHED,
    Deed,
    Entrant,
    Format,
    State,
    Status,
    Tournament,
)
from boardgames.web.refusals import Invalid, NotAllowed, Outdated, Refusal, TooMany
from boardgames.web.transactions import action, retrying
from games.position import complete_options

MAX_UNFINISHED = 20
_TERMS = (
    *("name", "slugs", "options", "format", "pace_text", "seat_count", "rated", "listed"),
    *("real_boards", "round_count", "pause", "starts_at", "closes_at", "allows_holidays", "bots"),
)
"""The fields of a `Tournament` that its organiser sets. `TermsForm` checks each by itself."""
_WEEK = timedelta(weeks=1)


class BadTerm(Invalid):
    """One of `_TERMS` does not fit the tournament as it now stands."""

    def __init__(self, term: str, message: str) -> None:
        super().__init__(message, code="bad_terms")
        self.term = term


def require_organiser(visitor: Visitor) -> User:
    if not isinstance(visitor, User) or visitor.is_guest or not visitor.is_active:
        refusal = _("Organising a tournament needs a full account. Sign up or log in.")
        raise NotAllowed(refusal, code="account_needed")
    if Policy.current().organisers == Organisers.STAFF and not visitor.may_moderate:
        raise NotAllowed(_("On this site, only staff organise tournaments."), code="staff_only")
    if reason := restrictions.on_play(visitor):
        raise NotAllowed(reason, code="barred")
    return visitor


def may_organise(visitor: Visitor) -> bool:
    try:
        require_organiser(visitor)
    except Refusal:
        return False
    return True


@action
def create(visitor: Visitor, terms: Mapping[str, Any]) -> Tournament:
    organiser = require_organiser(User.objects.locked([visitor.pk]).get(visitor.pk or 0, visitor))
    if organiser.tournaments.filter(status__in=UNFINISHED).count() >= MAX_UNFINISHED:
        refusal = _("You already run %(limit)s unfinished tournaments. End or cancel one first.")
        raise TooMany(refusal % {"limit": MAX_UNFINISHED}, code="too_many_tournaments")
    tournament = Tournament(organiser=organiser, **terms)
    _check_the_bots(tournament, _TERMS)
    for game in tournament.games:
        starting.require_play(game, organiser)
        chosen = tournament.options.get(game.slug, {})
        tournament.options[game.slug] = complete_options(game.rules, chosen)
    _set_the_start(tournament)
    publish(tournament)
    watching.look_at_a_name(tournament.code, tournament.name, organiser)
    return tournament


def _check_the_bots(tournament: Tournament, edits: Collection[str]) -> None:
    if not tournament.admits_bots:
        return
    if tournament.rated:
        raise BadTerm("bots", _("Bots play only casual matches, so this cannot be rated."))
    if tournament.real_boards:
        raise BadTerm("bots", _("Bots cannot play on real boards. Hold it online."))
    if "bots" in edits and not Policy.current().api_allowed:
        raise BadTerm("bots", _("Programs are switched off on this site."))


def _set_the_start(tournament: Tournament) -> None:
    tournament.next_round_at, tournament.reminded = tournament.starts_at, False


@retrying
def edit(code: str, organiser: Visitor, terms: Mapping[str, Any]) -> None:
    with as_organiser(code, organiser) as (tournament, actor):
        changing.require_not_cancelled(tournament)
        edits = [
            term for term in _TERMS if term in terms and terms[term] != getattr(tournament, term)
        ]
        if not edits:
            return
        if not set(edits) <= set(editable(tournament)):
            refusal = _("This tournament has started, so those terms can no longer change.")
            raise Outdated(refusal, code="already_started")
        for term in edits:
            setattr(tournament, term, terms[term])
        _check_the_bots(tournament, edits)
        changing.record(tournament, actor, Deed.EDITED, terms=edits)
        if "bots" in edits:
            _drop_the_misfits(tournament, actor)
        if tournament.status == Status.OPEN:
            _fit_the_entrants(tournament, edits)
        elif tournament.status == Status.PLAYING:
            _fit_the_rounds(tournament, edits)
        if "name" in edits:
            watching.look_at_a_name(tournament.code, tournament.name, actor)
        if not tournament.is_finished:
            present = tournament.entrants.filter(state=State.PRESENT)
            notices.tell(tournament, present, notices.EDITED, but=actor)


def editable(tournament: Tournament) -> tuple[str, ...]:
    if tournament.is_finished:
        return ("name",)
    if tournament.status == Status.OPEN:
        return _TERMS
    if tournament.is_league:
        return ("name", "closes_at")
    return (
        ("name", "round_count", "pause") if tournament.format == Format.SWISS else ("name", "pause")
    )


def _drop_the_misfits(tournament: Tournament, actor: User) -> None:
    """They are only withdrawn, so they can enter again if the terms change back."""
    misfits = bots.misfits(tournament, changing.entrants_of(tournament).values())
    entered = [entrant for entrant in misfits if entrant.is_present]
    if misfits:
        pairing.drop_draft(tournament)
        keys = [entrant.pk for entrant in misfits]
        tournament.entrants.filter(pk__in=keys).update(state=State.WITHDRAWN)
        changing.call_again(misfits)
    if entered:
        changing.record(tournament, actor, Deed.DROPPED, entrants=[one.pk for one in entered])
        notices.tell(tournament, entered, notices.DROPPED)
        notices.tell(tournament, [], notices.THINNED, organiser_too=True, count=len(entered))


def _fit_the_entrants(tournament: Tournament, edits: list[str]) -> None:
    present = tournament.entrants.filter(state=State.PRESENT)
    if present.count() > tournament.capacity:
        refusal = _("A round robin takes at most %(limit)s players, and more have entered.")
        raise BadTerm("format", refusal % {"limit": tournament.capacity})
    if tournament.rated and present.filter(user__is_guest=True).exists():
        raise BadTerm("rated", _("Guests have entered, and they can play only casual matches."))
    if "starts_at" in edits:
        _set_the_start(tournament)
    if {"slugs", "format", "pace_text", "seat_count", "real_boards"} & set(edits):
        pairing.drop_draft(tournament)
    if "seat_count" in edits:
        arrangements.give_up(tournament, list(tournament.arrangements.all()))


def _fit_the_rounds(tournament: Tournament, edits: list[str]) -> None:
    latest = tournament.rounds.exclude(started_at=None).last()
    assert latest is not None
    if (
        "round_count" in edits
        and pairing.planned(tournament, standings.played(tournament)) < latest.number
    ):
        refusal = _("Round %(number)s has started, so give at least %(number)s.")
        raise BadTerm("round_count", refusal % {"number": latest.number})
    if "pause" in edits and latest.ended_at:
        pause = tournament.pause
        tournament.next_round_at = (
            None if pause is None else latest.ended_at + timedelta(seconds=pause)
        )


@retrying
def run_again(code: str, organiser: Visitor) -> Tournament:
    """A copy for the same time next week, to which its players are invited. It is made once."""
    with as_organiser(code, organiser) as (original, actor):
        if original.copy and original.copy.status != Status.CANCELLED:
            return original.copy
        terms = {term: getattr(original, term) for term in _TERMS}
        began = original.starts_at or original.started_at or timezone.now()
        weeks = max(1, (timezone.now() - began) // _WEEK + 1)
        terms["starts_at"] = _weeks_later(began, weeks)
        terms["closes_at"] = original.closes_at and _weeks_later(original.closes_at, weeks)
        copy = original.copy = create(actor, terms)
        regulars = original.entrants.filter(state__in=[State.PRESENT, State.WITHDRAWN])
        players = [
            one.user for one in regulars.select_related("user") if one.user and one.is_ranked
        ]
        invited = entering.invitable(copy, actor, players)
        Entrant.objects.bulk_create(
            Entrant(tournament=copy, user=player, state=State.INVITED) for player in invited
        )
        notices.tell_of_invitation(copy, actor, invited)
        return copy


def _weeks_later(moment: datetime, weeks: int) -> datetime:
    """By the organiser's wall clock, across a change to or from summer time."""
    return timezone.localtime(moment).replace(second=0, microsecond=0) + weeks * _WEEK
