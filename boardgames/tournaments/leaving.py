"""What becomes of a tournament when one of its people is barred, deleted or merged.

And when a bot that was offline is back.
"""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from boardgames.accounts.models import Merge, User
from boardgames.tournaments import bots, changing, ending, entering, pairing, standings
from boardgames.tournaments.changing import locked, publish
from boardgames.tournaments.models import (
    UNFINISHED,
    USUAL_PAUSE,
    Entrant,
    State,
    Status,
    Tournament,
)
from boardgames.web.transactions import retrying


def _closed(path: str, now: datetime) -> Q:
    """A guest who is being merged is inactive too, but their account takes over."""
    merging = Q(**{f"{path}__in": Merge.objects.values("guest")})
    return (Q(**{f"{path}__is_active": False}) & ~merging) | Q(**{f"{path}__banned_until__gt": now})


def _shut_out(now: datetime) -> QuerySet[Entrant]:
    barred = Q(user__barred_until__gt=now) | Q(user__unpaired_until__gt=now, tournament__rated=True)
    return Entrant.objects.filter(
        _closed("user", now) | barred, state=State.PRESENT, tournament__status__in=UNFINISHED
    )


def _orphans(now: datetime) -> QuerySet[Tournament]:
    """Those that would wait for an organiser who is gone."""
    by_name = Entrant.objects.filter(user=None, state=State.PRESENT).values("tournament")
    waits = Q(status=Status.OPEN) | Q(pause=None) | Q(pk__in=by_name)
    return Tournament.objects.filter(waits, _closed("organiser", now), status__in=UNFINISHED)


def affected(now: datetime) -> set[int]:
    """The tournaments in which `drop_the_gone` or `bring_bots_back` has something to do."""
    entered = _shut_out(now).values_list("tournament", flat=True)
    back = bots.back_online().values_list("tournament", flat=True)
    return {*entered, *back, *_orphans(now).values_list("pk", flat=True)}


def drop_the_gone(tournament: Tournament) -> bool:
    """They show as withdrawn, which gives no sanction away. The caller holds the lock."""
    now = timezone.now()
    gone = list(_shut_out(now).filter(tournament=tournament))
    for entrant in gone:
        entering.set_state(tournament, entrant, State.WITHDRAWN)
    if orphaned := _orphans(now).contains(tournament):
        _go_on_alone(tournament, now)
    return bool(gone) or orphaned


def bring_bots_back(tournament: Tournament) -> bool:
    """The caller holds the lock. One that is shut out meanwhile is dropped by the next step."""
    back = list(bots.back_online().filter(tournament=tournament)) if tournament.admits_bots else []
    for entrant in back:
        entering.set_state(tournament, entrant, State.PRESENT)
    return bool(back)


def _go_on_alone(tournament: Tournament, now: datetime) -> None:
    """Nobody is left to start a round, or to speak for those with no device."""
    if tournament.status == Status.OPEN:
        ending.call_off(tournament)
        return
    for entrant in tournament.entrants.filter(user=None):
        entering.set_state(tournament, entrant, State.REMOVED)
    if tournament.pause is None:
        tournament.pause = USUAL_PAUSE
        if not tournament.rounds.filter(started_at__isnull=False, ended_at=None).exists():
            tournament.next_round_at = now


def hand_over_entrants(guest: User, account: User, **kwargs: Any) -> None:
    for code in list(guest.entrants.values_list("tournament__code", flat=True)):
        _hand_over(code, guest, account)


@retrying
def _hand_over(code: str, guest: User, account: User) -> None:
    """Where both have played, the guest's results stay the guest's, and the account plays on."""
    with locked(code) as tournament:
        theirs = entering.entrant_of(tournament, guest)
        if theirs is None:
            return
        if own := entering.entrant_of(tournament, account):
            _join_two(tournament, theirs, own)
        else:
            theirs.user = account
            theirs.save()
            changing.call_again([theirs])
        publish(tournament)


def _join_two(tournament: Tournament, theirs: Entrant, own: Entrant) -> None:
    pairing.drop_draft(tournament)
    played = standings.ever_paired(tournament)
    states = (State(own.state), State(theirs.state))
    state = next((one for one in (State.REMOVED, State.PRESENT) if one in states), states[0])
    if theirs.pk in played and own.pk in played:
        Entrant.objects.filter(pk=theirs.pk).update(state=State.WITHDRAWN)
        kept = own
    else:
        kept, dropped = (theirs, own) if theirs.pk in played else (own, theirs)
        kept.user = own.user
        dropped.delete()
        kept.save(update_fields=["user"])
        kept.refresh_from_db()
    entering.set_state(tournament, kept, state)
    standings.store_places(tournament)
