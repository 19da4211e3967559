"""A first try is rated as a match between the solver and the puzzle."""

from django.utils import timezone

from boardgames.accounts.membership import is_member
from boardgames.puzzles.models import Attempt, Puzzle, SolverRating
from boardgames.ratings.models import Rating
from boardgames.ratings.rating import after_ranking


def rate(attempt: Attempt, *, solved: bool) -> None:
    """Once for an attempt, in the transaction that settles its first try."""
    solver = SolverRating.objects.select_for_update().get_or_create(
        user=attempt.user, visitor=attempt.visitor, slug=attempt.puzzle.slug
    )[0]
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=attempt.puzzle_id)
    assert puzzle.mu is not None
    sides = Rating(mu=solver.mu, sigma=solver.sigma), Rating(mu=puzzle.mu, sigma=puzzle.sigma)
    own, (mu, sigma) = after_ranking(sides, (0, 1) if solved else (1, 0))
    # Anyone can be a new visitor or guest at will, and could so repeat a try without end.
    if attempt.user and is_member(attempt.user) and not solver.provisional:
        Puzzle.objects.filter(pk=puzzle.pk).update(mu=mu, sigma=sigma)
        attempt.puzzle.mu, attempt.puzzle.sigma = mu, sigma
    before = solver.points
    solver.mu, solver.sigma = own
    solver.tries += 1
    solver.tried_at = timezone.now()
    solver.save()
    Attempt.objects.filter(pk=attempt.pk).update(
        rating_after=solver.points, rating_change=solver.points - before
    )
