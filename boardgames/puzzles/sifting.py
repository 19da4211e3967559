"""A review of a game with secrets judges with hindsight. This finds the wins that needed none."""

from collections.abc import Sequence
from threading import BoundedSemaphore

from django.db import transaction

from boardgames.matches.storage.records import record_of
from boardgames.puzzles import positions
from boardgames.puzzles.models import Puzzle, Sifted
from boardgames.reviews.models import Judgement
from boardgames.schedule import pools, waiting
from games import puzzling
from games.review import moves_of

_MOST_WAITING = 2
_PATIENCE_SECONDS = 8

_places = BoundedSemaphore(_MOST_WAITING)


def sift(judgements: Sequence[Judgement]) -> None:
    """Takes all of a seat's thrown wins in a match together. May raise `Busy`."""
    moves = {
        (match, number): (position, move)
        for match in {each.review.match for each in judgements}
        for number, position, move in moves_of(record_of(match))
    }
    played = [moves[each.review.match, each.event] for each in judgements]
    found = waiting.ask(pools.analysis, _places, _PATIENCE_SECONDS, puzzling.sift, played)
    puzzles = [
        Puzzle(**positions.fields_for(was), solutions=wins, match=j.review.match, event=j.event)
        for j, (was, _), wins in zip(judgements, played, found, strict=True)
        if wins
    ]
    seats = sorted({(each.review.match_id, each.seat) for each in judgements})
    with transaction.atomic():  # Another request may have come first.
        Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)
        marks = [Sifted(match_id=match, seat=seat) for match, seat in seats]
        Sifted.objects.bulk_create(marks, ignore_conflicts=True)
