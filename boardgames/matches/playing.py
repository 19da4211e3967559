"""Starting a match, and playing its moves."""

from random import SystemRandom

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches import finishing, sitetime, snapshots, timing
from boardgames.matches.changing import publish
from boardgames.matches.clock import Clock
from boardgames.matches.models import Ending, Event, Match, Status, Visitor
from boardgames.matches.refusals import Invalid, Outdated
from boardgames.matches.scene import Scene, version_of
from boardgames.matches.signals import match_started
from games.contract import Refused
from games.position import Event as Move
from games.position import Position, Step

chance = SystemRandom()


def start(match: Match) -> Scene:
    """Draw the opener and the first deal of a locked match whose seats are all taken."""
    match.status = Status.PLAYING
    match.started_at = timezone.now()
    match.first = chance.randrange(match.seat_count)
    match.moves_made = [0] * match.seat_count
    match.clock = Clock.set(match.pace, match.seat_count)
    position = Position.start(match.game.rules, match.seat_count, match.first, match.options)
    match_started.send(Match, match=match)
    return _advance(match, position, None)


def play(code: str, player: Visitor, text: str, version: str, *, waited: float = 0) -> Scene:
    """Store one move, or raise a `Refusal` with a reason that the player can read.

    `waited` is how long the move has queued on the site, which its player does not pay for.
    """
    with finishing.in_time(code, player, waited) as (match, seat):
        if version.strip() != version_of(match, seat.number):
            raise Outdated(_("The board had already moved on. This is how it stands now."))
        step = _step(match, seat.number, text)
        return _advance(match, step.position, step, waited)


def _step(match: Match, seat: int, text: str) -> Step:
    position = snapshots.position_of(match)
    if seat not in position.to_move:
        raise Outdated(_("It is not your turn."))
    try:
        return position.apply(Move(seat, text))
    except Refused as refused:
        raise Invalid(match.game.explain(refused)) from refused


def _advance(match: Match, position: Position, move: Step | None, waited: float = 0) -> Scene:
    """Store the move that led to `position`, with the next deal or the ending if one is due."""
    steps = [move] if move else []
    while position.needs_deal:
        steps.append(position.apply(position.draw_deal(chance)))
        position = steps[-1].position
    events = Event.objects.bulk_create([_next_event(match, step) for step in steps])
    snapshots.keep(match, position)
    match.to_move = list(position.to_move)
    mover = move.event.seat if move else None
    now = sitetime.now()
    if mover is not None:
        timing.stop_clock(match, mover, now - waited)
    timing.run_clocks(match, now, new_round=len(steps) > 1)
    if mover not in match.cancel_votes:
        match.cancel_votes = []  # Playing on declines the offer.
    if position.over:
        finishing.finish(match, Ending.RULES)
    return publish(match, events, now=now)


def _next_event(match: Match, step: Step) -> Event:
    match.event_count += 1
    if step.event.seat is not None:
        match.moves_made[step.event.seat] += 1
    return Event(
        match=match,
        number=match.event_count,
        seat=step.event.seat,
        text=step.event.text,
        notes=msgspec.json.encode(step.notes).decode(),
    )
