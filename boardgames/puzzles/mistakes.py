"""Won positions that a player threw away, as their reviews proved. Any winning move counts."""

from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from boardgames.accounts.models import User
from boardgames.matches.models import Match, Status
from boardgames.matches.storage.records import record_of
from boardgames.puzzles import positions, sifting, stock
from boardgames.puzzles.models import Puzzle, Sifted
from boardgames.puzzles.solvers import Solver
from boardgames.reviews.models import Judgement, State
from games.position import Position
from games.puzzling import puzzle_games
from games.review import moves_of

MOST_LISTED = 50
_SIFTED_AT_ONCE = 10
"""Matches."""
_NEWEST_FIRST = "-review__match__ended_at", "-review__match_id"


@dataclass(frozen=True)
class Mistake:
    match: Match
    event: int
    finished: bool
    solved: bool


def latest(user: User) -> list[Mistake]:
    judgements = _each_once(_thrown_wins(user).order_by(*_NEWEST_FIRST, "event"))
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
    for judgement in _thrown_wins(user).filter(review__match__code=code, event=event):
        match = judgement.review.match
        if puzzle := stock.first_readable(Puzzle.objects.filter(match=match, event=event)):
            return puzzle
        if judgement.hindsight:  # It no longer read, and its match will be sifted again.
            return None
        fields = {**positions.fields_for(_position_at(judgement)), "solutions": judgement.best}
        return Puzzle.objects.get_or_create(match=match, event=event, defaults=fields)[0]
    return None


def any_unsifted(user: User) -> bool:
    return _unsifted(user).exists()


def sift_some(user: User) -> None:
    """The latest matches with secrets that have not been searched. May raise `Busy`."""
    unsifted = _unsifted(user)
    newest = unsifted.order_by(*_NEWEST_FIRST).values_list("review", flat=True)
    if reviews := list(newest.distinct()[:_SIFTED_AT_ONCE]):
        sifting.sift(list(unsifted.filter(review__in=reviews)))


def _unsifted(user: User) -> QuerySet[Judgement]:
    sifted = Sifted.objects.filter(match=OuterRef("review__match"), seat=OuterRef("seat"))
    secret = [game.slug for game in puzzle_games() if game.rules.has_secrets]
    return _lost_wins(user).filter(~Exists(sifted), hindsight=True, review__match__slug__in=secret)


def _thrown_wins(user: User) -> QuerySet[Judgement]:
    """Those that the player could have seen."""
    found = Puzzle.objects.filter(match=OuterRef("review__match"), event=OuterRef("event"))
    return _lost_wins(user).filter(Q(hindsight=False) | Exists(found))


def _lost_wins(user: User) -> QuerySet[Judgement]:
    return Judgement.objects.filter(
        exact=True,
        before=1,
        after=0,
        review__state=State.DONE,
        review__match__status=Status.OVER,
        review__match__slug__in=[game.slug for game in puzzle_games()],
        review__match__seats__user=user,
        review__match__seats__number=F("seat"),
        review__match__seats__given_name="",
        event__gt=F("review__match__copied_events"),
    ).select_related("review__match")


def _each_once(judgements: QuerySet[Judgement]) -> list[Judgement]:
    """A try-again can fail at the same position once more. The first failure stands for both."""
    kept: list[Judgement] = []
    for each in judgements.iterator(chunk_size=2 * MOST_LISTED):
        if (later := next((one for one in kept if _same_position(one, each)), None)) is not None:
            kept.remove(later)
        elif len(kept) == MOST_LISTED:
            break
        kept.append(each)
    return kept


def _same_position(later: Judgement, earlier: Judgement) -> bool:
    alike = (later.event, later.seat, later.best) == (earlier.event, earlier.seat, earlier.best)
    return (
        alike and later.review.match.from_position and _position_at(later) == _position_at(earlier)
    )


def _position_at(judgement: Judgement) -> Position:
    moves = moves_of(record_of(judgement.review.match))
    return next(was for number, was, _ in moves if number == judgement.event)
