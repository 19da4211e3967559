"""A puzzle's position, stored as a match's snapshot is. With no events, it cannot be rebuilt."""

from contextlib import suppress
from typing import Any

import msgspec

from boardgames.matches.storage.snapshots import thaw
from boardgames.puzzles.models import Puzzle, Sifted
from games.contract import Refused
from games.position import Event, Position


def fields_for(position: Position) -> dict[str, Any]:
    return {
        "slug": position.rules.slug,
        "snapshot": msgspec.json.encode(position.state).decode(),
        "snapshot_format": position.rules.state_format,
        "seat": position.to_move[0],
    }


def start_or_drop(puzzle: Puzzle) -> Position | None:
    """Deletes a puzzle whose position or solutions this release cannot read."""
    rules = puzzle.game.rules
    if puzzle.snapshot_format == rules.state_format:
        with suppress(msgspec.DecodeError, Refused):
            position = thaw(rules, puzzle.snapshot)
            for move in puzzle.solutions:
                position.apply(Event(puzzle.seat, move))
            return position
    Puzzle.objects.filter(pk=puzzle.pk).delete()
    if puzzle.match_id:  # So that it is found again.
        Sifted.objects.filter(match=puzzle.match_id, seat=puzzle.seat).delete()
    return None
