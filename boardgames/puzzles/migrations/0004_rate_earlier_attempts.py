"""Rates each puzzle by its grade, and then each earlier attempt, oldest first.

The figures are those of the release that brought ratings, and must not follow later ones.
"""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone
from openskill.models import PlackettLuce

FIRST_POINTS = {1: 1300, 2: 1600, 3: 1900}
PROVISIONAL_TRIES = 10
RETURNS_A_DAY = 3
"""Years of failed puzzles must not all come back at once."""


def _points(mu: float) -> int:
    return max(100, round(1500 + 30 * (mu - 25)))


def _rate(apps: Any, schema_editor: Any) -> None:
    using, now, model = schema_editor.connection.alias, timezone.now(), PlackettLuce()
    puzzles, attempts, ratings = (
        apps.get_model("puzzles", name).objects.using(using)
        for name in ("Puzzle", "Attempt", "SolverRating")
    )
    for grade, points in FIRST_POINTS.items():
        puzzles.filter(grade=grade).update(mu=25 + (points - 1500) / 30)
    graded = {puzzle.pk: puzzle for puzzle in puzzles.exclude(grade=None)}
    settled = Q(misses__gt=0) | Q(shown=True) | Q(finished_on__isnull=False)
    tries = attempts.filter(settled, puzzle__grade__isnull=False).select_related("user")
    solvers: dict[tuple[int | None, str, str], Any] = {}
    failed: Counter[tuple[int | None, str]] = Counter()
    for attempt in tries.order_by("begun_at", "pk"):
        puzzle, owner = graded[attempt.puzzle_id], (attempt.user_id, attempt.visitor)
        solver = solvers.setdefault(
            (*owner, puzzle.slug),
            ratings.model(user_id=attempt.user_id, visitor=attempt.visitor, slug=puzzle.slug),
        )
        passed, before = not (attempt.misses or attempt.shown), _points(solver.mu)
        sides = [[model.rating(side.mu, side.sigma)] for side in (solver, puzzle)]
        [own], [other] = model.rate(sides, ranks=[0.0, 1.0] if passed else [1.0, 0.0])
        if attempt.user and not attempt.user.is_guest and solver.tries >= PROVISIONAL_TRIES:
            puzzle.mu, puzzle.sigma = other.mu, other.sigma
            puzzle.save(update_fields=["mu", "sigma"])
        solver.mu, solver.sigma, solver.tried_at = own.mu, own.sigma, attempt.begun_at
        solver.tries += 1
        attempts.filter(pk=attempt.pk).update(
            first_try=passed,
            rating_after=_points(own.mu),
            rating_change=_points(own.mu) - before,
            due_at=None if passed else now + timedelta(days=1 + failed[owner] // RETURNS_A_DAY),
        )
        failed[owner] += not passed
    ratings.bulk_create(solvers.values())


def _forget(apps: Any, schema_editor: Any) -> None:
    using = schema_editor.connection.alias
    apps.get_model("puzzles", "SolverRating").objects.using(using).all().delete()


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0003_ratings_and_returns")]

    operations = [migrations.RunPython(_rate, _forget)]
