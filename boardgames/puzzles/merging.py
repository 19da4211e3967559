"""What was solved as a visitor or a guest goes with the person when they log in."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from boardgames.accounts.models import User
from boardgames.puzzles.models import SolvedDay
from boardgames.puzzles.solvers import SESSION_KEY, Solver

_RESULT = "first_try", "rating_after", "rating_change", "due_at", "returns", "returns_passed"


def hand_over_a_guests_puzzles(guest: User, account: User, **kwargs: Any) -> None:
    days = SolvedDay.objects.filter(user=guest)
    _hand_over(Solver(guest), account, days.values_list("day", flat=True))
    days.delete()


@receiver(user_logged_in)
def hand_over_a_visitors_puzzles(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if key := request.session.pop(SESSION_KEY, ""):
        visitor = Solver(None, key)
        solved = visitor.attempts.filter(shown=False).exclude(
            puzzle__in=Solver(user).attempts.filter(shown=True).values("puzzle")
        )
        _hand_over(visitor, user, filter(None, solved.values_list("finished_on", flat=True)))


@transaction.atomic
def _hand_over(solver: Solver, account: User, days: Iterable[date]) -> None:
    """Where both tried a puzzle, the account's attempt stays, unless the other got further."""
    rows = [SolvedDay(user=account, day=day) for day in days]
    SolvedDay.objects.bulk_create(rows, ignore_conflicts=True)
    own = Solver(account).attempts
    _keep_one_rating_a_game(solver, account)
    settled = solver.attempts.exclude(first_try=None).values("puzzle")
    own.filter(first_try=None, puzzle__in=settled).delete()
    finished = solver.attempts.exclude(finished_on=None).values("puzzle")
    overtaken = own.filter(finished_on=None, shown=False, puzzle__in=finished)
    for failed in overtaken.filter(first_try=False):  # It is no less failed, and still comes back.
        kept = {name: getattr(failed, name) for name in _RESULT}
        solver.attempts.filter(puzzle=failed.puzzle_id).update(**kept, returning=False)
    overtaken.delete()
    solver.attempts.filter(puzzle__in=own.values("puzzle")).delete()
    solver.attempts.update(user=account, visitor="")


def _keep_one_rating_a_game(solver: Solver, account: User) -> None:
    """The account's own, if it has one. Or anyone could add their best tries as a guest to it."""
    rated = Solver(account).ratings.values("slug")
    solver.attempts.filter(puzzle__slug__in=rated).update(rating_after=None, rating_change=None)
    solver.ratings.filter(slug__in=rated).delete()
    solver.ratings.update(user=account, visitor="")
