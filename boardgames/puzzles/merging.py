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
    """Where both tried a puzzle, the account's attempt stays, unless only the other finished."""
    rows = [SolvedDay(user=account, day=day) for day in days]
    SolvedDay.objects.bulk_create(rows, ignore_conflicts=True)
    own = Solver(account).attempts
    finished = solver.attempts.exclude(finished_on=None).values("puzzle")
    own.filter(finished_on=None, shown=False, puzzle__in=finished).delete()
    solver.attempts.filter(puzzle__in=own.values("puzzle")).delete()
    solver.attempts.update(user=account, visitor="")
