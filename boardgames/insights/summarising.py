"""Boils a finished review down to a few counts for each seat."""

from boardgames.insights.models import Summary
from boardgames.matches.models import Match, Seat
from boardgames.reviews.accuracy import accuracy_of, is_decision
from boardgames.reviews.rounds import Round, Slip, rounds_of
from boardgames.reviews.story import Story, story_of

_COUNTS = [field.name for field in Summary._meta.concrete_fields if not field.primary_key]


def summarise(match: Match) -> None:
    """It replays the match, so call it outside any lock. Twice does no harm."""
    story = story_of(match)
    rounds = rounds_of(story)
    Summary.objects.bulk_create(
        [_summary(story, rounds, seat) for seat in match.seated if seat.user_id],
        update_conflicts=True,
        unique_fields=["seat"],
        update_fields=_COUNTS,
    )


def _summary(story: Story, rounds: list[Round], seat: Seat) -> Summary:
    accuracy = accuracy_of(story, seat.number)
    counted = [one for one in rounds if one.counts]
    winning = [one for one in counted if one.favoured == seat.number]
    losing = [one for one in counted if one.favoured != seat.number]
    return Summary(
        seat=seat,
        decisions=accuracy.decisions,
        mistakes=accuracy.mistakes,
        winning=len(winning),
        kept=sum(one.winner == seat.number for one in winning),
        losing=len(losing),
        stolen=sum(one.winner == seat.number for one in losing),
        hindsight=any(one.opening.hindsight for one in counted),
        thirds=_thirds(story, rounds, seat.number),
    )


def _thirds(story: Story, rounds: list[Round], seat: int) -> list[list[int]]:
    """A round that was broken off has no known middle or end."""
    thirds = [[0, 0] for _ in range(3)]
    for moves in (one.moves for one in rounds if one.played_out):
        for place, each in enumerate(moves, start=1):
            if each.seat == seat and is_decision(story, each):
                counts = thirds[Slip(seat, each.event, place, len(moves)).third]
                counts[0] += bool(each.better)
                counts[1] += 1
    return thirds
