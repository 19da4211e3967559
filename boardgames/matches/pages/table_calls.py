"""The calls to a player's own tables and matches."""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency
from boardgames.matches.models import Match, Origin, Seat, Status
from boardgames.matches.scene import Scene
from boardgames.matches.signals import match_started
from boardgames.web import compiled

FRESH = timedelta(minutes=30)
"""For how long a table that is not live calls, after it last changed, or until it is opened."""
MOST = 10
_UNFINISHED = (Status.WAITING, Status.PLAYING)


@calls.source
def _own_tables(player: User, here: str) -> Iterator[Call]:
    if not (keys := _calling(player)):
        return
    matches = Match.objects.filter(pk__in=keys).order_by(F("flag_at").asc(nulls_last=True), "-pk")
    found = {match.get_absolute_url(): match for match in matches.with_players()[:MOST]}
    own = found.pop(here, None)
    on_the_clock = own and own.pace.bank and own.status == Status.PLAYING
    for match in found.values():
        if on_the_clock and not match.pace.bank:
            continue  # It can wait until no clock is running.
        if match.status == Status.WAITING:
            yield _waiting(match)
        elif call := in_play(Scene.of(match), player.pk):
            yield call


def _calling(player: User) -> list[int]:
    """The keys alone, as every page asks, and there is seldom any."""
    lately, keys = timezone.now() - FRESH, []
    for key, seat, shown, pace, started_at, moves in _live_or_changed(player.pk, lately):
        if "+" in pace or not started_at or (started_at > lately and not (shown or moves[seat])):
            keys.append(key)
    return keys


@compiled.query
def _live_or_changed(user_id: int, since: datetime) -> QuerySet[Seat, tuple[Any, ...]]:
    changed = Q(match__pace_text__contains="+") | Q(match__changed_at__gt=since)
    seats = Seat.objects.filter(changed, user=user_id, ended_at=None, match__status__in=_UNFINISHED)
    return seats.values_list(
        "match", "number", "shown", "match__pace_text", "match__started_at", "match__moves_made"
    )


def _waiting(match: Match) -> Call:
    rematch = match.origin == Origin.REMATCH
    return Call(
        Urgency.WAITING,
        match.get_absolute_url(),
        _("Waiting for the rematch") if rematch else _("Waiting for players"),
        f"{match.game.title} · {match.pace.label}",
        _("View"),
        match.game,
    )


def in_play(scene: Scene, user_id: int) -> Call | None:
    """It needs no query, so that a move costs a page elsewhere next to nothing."""
    seat, live = scene.seat_of(user_id), bool(scene.pace.bank)
    if seat is None or scene.over or (not live and (scene.moves_made[seat] or scene.practice)):
        return None
    deadline = scene.clock.deadlines[seat]
    if not scene.moves_made[seat]:
        headline = _("Your match has started")
    else:
        headline = _("Your match goes on") if deadline is None else _("Your turn")
    opponents = ", ".join(str(sitter) for sitter in scene.sitters if sitter.number != seat)
    due = time.monotonic() + deadline - scene.now if live and deadline is not None else None
    return Call(
        Urgency.PLAYING if deadline is None else Urgency.TURN,
        reverse("matches:match", args=[scene.code]),
        headline,
        f"{opponents} · {scene.game.title}",
        _("View") if deadline is None else _("Play"),
        scene.game,
        match=scene.code if live else "",
        due=due,
        revision=scene.revision,
    )


@receiver(match_started)
def _call_the_players(match: Match, **kwargs: Any) -> None:
    for seat in match.seated:
        if seat.user_id:
            calls.refresh(seat.user_id)
