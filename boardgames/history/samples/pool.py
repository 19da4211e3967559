"""Matches played at random through the rules, for sample players to repeat."""

from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec

from boardgames.matches.models import Event, Match, Status
from boardgames.matches.outcome import Ending, Outcome
from boardgames.matches.storage import snapshots
from games.conclusion import rank
from games.position import Event as Move
from games.position import Position, Step, complete_options
from games.registry import Game


@dataclass(frozen=True)
class Played:
    match_fields: dict[str, Any]
    seat_fields: list[dict[str, Any]]
    steps: list[Step]

    def events(self, match: Match) -> list[Event]:
        return [
            Event(
                match=match,
                number=number,
                seat=step.event.seat,
                text=step.event.text,
                notes=msgspec.json.encode(step.notes).decode(),
                created_at=match.changed_at,
            )
            for number, step in enumerate(self.steps, start=1)
        ]


def play(game: Game, random: Random) -> Played:
    counts = game.rules.seat_counts
    seats = random.choice([counts[0], *counts])
    first, options = random.randrange(seats), complete_options(game.rules, {})
    position = Position.start(game.rules, seats, first, options)
    steps = []
    while not position.over:
        steps.append(position.apply(_next_event(position, random)))
        position = steps[-1].position
    kept = Match()
    snapshots.keep(kept, position)
    match_fields = {
        "slug": game.slug,
        "options": options,
        "seat_count": seats,
        "first": first,
        "status": Status.OVER,
        "ending": Ending.RULES,
        "event_count": len(steps),
        "moves_made": [sum(step.event.seat == seat for step in steps) for seat in range(seats)],
        "snapshot": kept.snapshot,
        "snapshot_format": kept.snapshot_format,
    }
    ranks = rank(position, None)
    outcome = Outcome(Ending.RULES, None, False, tuple(ranks), started_rated=False, all_moved=True)
    seat_fields = [
        {"number": n, "score": score, "rank": place, "result": outcome.result_of(n)}
        for n, (score, place) in enumerate(zip(position.scores, ranks, strict=True))
    ]
    return Played(match_fields, seat_fields, steps)


def _next_event(position: Position, random: Random) -> Move:
    if position.needs_deal:
        return position.draw_deal(random)
    seat = position.to_move[0]
    return Move(seat, random.choice(position.legal_moves(seat)))
