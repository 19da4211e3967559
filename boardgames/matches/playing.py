"""Dealing, playing moves, and taking them back."""

from collections.abc import Mapping
from datetime import timedelta
from random import SystemRandom

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches import finishing, remarks, timing
from boardgames.matches.changing import publish, require_version
from boardgames.matches.clock import Clock
from boardgames.matches.models import Event, Match, Player, Status
from boardgames.matches.outcome import Ending
from boardgames.matches.scene import Scene, version_of
from boardgames.matches.signals import bots_to_move, match_started
from boardgames.matches.storage import sitetime, snapshots, statements
from boardgames.matches.storage.records import record_of, start_of
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.transactions import retrying
from games.contract import Refused
from games.position import Event as Move
from games.position import Position, Step
from games.record import Record
from games.registry import Game

chance = SystemRandom()


def start(match: Match, opening: Record | None = None) -> Scene:
    """Deal at a locked table that `starting` has filled: afresh, or after an opening's events."""
    match.status = Status.PLAYING
    match.started_at = timezone.now()
    opener = opening.first if opening else match.opener
    match.first = chance.randrange(match.seat_count) if opener is None else opener
    match.moves_made = [0] * match.seat_count
    match.clock = Clock.set(match.pace, match.seat_count)
    for seat in match.seated:
        timing.note_holiday(match, seat)
    match.started_rated = match.rated = match.rated and _may_be_rated(match)
    match_started.send(Match, match=match)
    if opening:
        match.copied_events = len(opening.events)
        return _advance(match, opening.end(), list(opening.steps()))
    return _advance(match, start_of(match), [])


def are_standard(game: Game, options: Mapping[str, object]) -> bool:
    """Whether a match on these options may be rated."""
    return all(
        options.get(option.name, option.default) in (option.default, *option.also_rated)
        for option in game.rules.options
    )


def _may_be_rated(match: Match) -> bool:
    """Whatever a table asked for, only full accounts on the standard options play for a rating."""
    accounts = all(seat.user and not seat.user.is_guest for seat in match.seated)
    return accounts and are_standard(match.game, match.options)


@retrying
def play(code: str, player: Player, text: str, version: str, *, waited: float = 0) -> Scene:
    """Store one move, or raise a `Refusal` with a reason that the player can read.

    `waited` is how long the move has queued on the site, which its player does not pay for.
    """
    arrived = timezone.now() - timedelta(seconds=waited)
    with finishing.in_time(code, player, arrived) as (match, seat):
        require_version(match, seat, version.strip())
        step = _step(match, seat.number, text)
        match.moves_made[seat.number] += 1
        time_left = timing.stop_clock(match, seat.number, sitetime.at(arrived))
        if seat.user_id and seat.number not in match.cancel_votes:
            remarks.voted(match, seat.number, agree=False)  # Playing on declines the offer.
            match.cancel_votes = []
        remarks.moved(match, seat.number)
        return _advance(match, step.position, [step], time_left)


@retrying
def reveal(code: str, player: Player, version: str = "") -> Scene:
    """On one device, show the secrets of the seat that is to move, until it has moved."""
    with finishing.in_time(code, player) as (match, seat):
        if not match.one_device:
            raise NotAllowed(_("Only a match on one device covers a hand."), code="not_one_device")
        if version := version.strip():
            require_version(match, seat, version)
        match.revealed = version_of(match, seat.number)
        return publish(match)


def was_last_move(match: Match, seat: int, text: str, version: str) -> bool:
    """Whether a move that is outdated now is the very one that this seat last played."""
    if not match.moves_made or version != version_of(match, seat, moves_ago=1):
        return False
    return text == match.events.filter(seat=seat).values_list("text", flat=True).last()


def rewind(match: Match, events: int) -> Scene:
    """Drop all but a locked match's first events, and void every version."""
    dropped = match.events.filter(number__gt=events)
    for seat, time_left in dropped.reverse().values_list("seat", "time_left"):
        if seat is not None:
            match.moves_made[seat] = max(0, match.moves_made[seat] - 1)
        if seat is not None and time_left is not None:
            match.clock = match.clock.put_back(seat, time_left)
    dropped.delete()
    match.event_count = events
    match.takebacks += 1
    return _advance(match, record_of(match).end(), [])


def _step(match: Match, seat: int, text: str) -> Step:
    position = snapshots.position_of(match)
    if seat not in position.to_move:
        raise Outdated(_("It is not your turn."), code="not_your_turn")
    try:
        return position.apply(Move(seat, text))
    except Refused as refused:
        raise Invalid(match.game.explain(refused), code="illegal_move") from refused


def _advance(
    match: Match, position: Position, steps: list[Step], time_left: float | None = None
) -> Scene:
    """Store the steps that led to `position`, with the next deal or the ending if one is due."""
    new_round = bool(steps) and position.needs_deal
    while position.needs_deal:
        steps.append(position.apply(position.draw_deal(chance)))
        position = steps[-1].position
    events = [_next_event(match, step) for step in steps]
    if events:
        events[0].time_left = time_left
    statements.insert(events)
    snapshots.keep(match, position)
    match.to_move = list(position.to_move)
    now = sitetime.now()
    timing.run_clocks(match, now, new_round=new_round)
    if position.over:
        finishing.finish(match, Ending.RULES)
    if bots := [seat for seat in match.to_move if match.seated[seat].bot_level]:
        bots_to_move.send(Match, match=match, seats=bots)
    return publish(match, events, now=now)


def _next_event(match: Match, step: Step) -> Event:
    match.event_count += 1
    return Event(
        match_id=match.pk,
        number=match.event_count,
        seat=step.event.seat,
        text=step.event.text,
        notes=msgspec.json.encode(step.notes).decode(),
    )
