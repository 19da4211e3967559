"""Won positions that a player threw away, as their reviews proved. Any winning move counts."""

from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, QuerySet, Subquery

from boardgames.accounts.models import User
from boardgames.matches.models import Match, Status
from boardgames.matches.storage.records import record_of
from boardgames.puzzles import positions, stock
from boardgames.puzzles.models import Puzzle
from boardgames.puzzles.solvers import Solver
from boardgames.reviews.models import Judgement, State
from games.puzzling import puzzle_games
from games.review import moves_of

MOST_LISTED = 50


@dataclass(frozen=True)
class Mistake:
    match: Match
    event: int
    finished: bool
    solved: bool


def latest(user: User) -> list[Mistake]:
    judgements = _own(_thrown_wins(user).order_by("-review__match__ended_at", "event"))
    attempts = Solver(user).attempts.filter(puzzle__match__in=[j.review.match for j in judgements])
    finished = attempts.exclude(finished_on=None)
    shown = {
        (match, event): was_shown
        for match, event, was_shown in finished.values_list(
            "puzzle__match", "puzzle__event", "shown"
        )
    }
    outcomes = [shown.get((each.review.match_id, each.event)) for each in judgements]
    return [
        Mistake(each.review.match, each.event, was_shown is not None, was_shown is False)
        for each, was_shown in zip(judgements, outcomes, strict=True)
    ]


def puzzle_of(user: User, code: str, event: int) -> Puzzle | None:
    """None unless that move is one of the user's own mistakes."""
    for judgement in _own(_thrown_wins(user).filter(review__match__code=code, event=event)):
        match = judgement.review.match
        if puzzle := stock.first_readable(Puzzle.objects.filter(match=match, event=event)):
            return puzzle
        position = next(was for number, was, _ in moves_of(record_of(match)) if number == event)
        fields = {**positions.fields_for(position), "solutions": judgement.best}
        return Puzzle.objects.get_or_create(match=match, event=event, defaults=fields)[0]
    return None


def _thrown_wins(user: User) -> QuerySet[Judgement]:
    return Judgement.objects.filter(
        exact=True,
        hindsight=False,
        before=1,
        after=0,
        review__state=State.DONE,
        review__match__status=Status.OVER,
        review__match__slug__in=[game.slug for game in puzzle_games()],
        review__match__seats__user=user,
        review__match__seats__number=F("seat"),
    )


def _own(judgements: QuerySet[Judgement]) -> list[Judgement]:
    """Leaves out an opening that was copied from another match: a seat's own moves are its last."""
    from_here = Judgement.objects.filter(
        review=OuterRef("review"), seat=OuterRef("seat"), event__gte=OuterRef("event")
    )
    count = from_here.order_by().values("review").annotate(count=Count("pk")).values("count")
    counted = judgements.select_related("review__match").annotate(from_end=Subquery(count))
    return [
        each
        for each in counted[:MOST_LISTED]
        if each.from_end <= each.review.match.moves_made[each.seat]
    ]
