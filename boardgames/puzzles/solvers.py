"""Whoever is solving: a player, or a visitor known only by a key in their session."""

import secrets
from dataclasses import dataclass
from typing import Self

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.puzzles.models import Attempt, Puzzle, SolverRating

SESSION_KEY = "puzzle_visitor"


@dataclass(frozen=True)
class Solver:
    user: User | None
    visitor: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """Only a POST gives a visitor a key, so that looking stores nothing."""
        if isinstance(request.user, User):
            return cls(request.user)
        if request.method == "POST" and SESSION_KEY not in request.session:
            request.session[SESSION_KEY] = secrets.token_hex(16)
        return cls(None, request.session.get(SESSION_KEY, ""))

    @property
    def attempts(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(user=self.user, visitor=self.visitor)

    @property
    def due(self) -> QuerySet[Attempt]:
        """At the puzzles that they failed, and that have come back."""
        return self.attempts.filter(due_at__lte=timezone.now())

    @property
    def ratings(self) -> QuerySet[SolverRating]:
        return SolverRating.objects.filter(user=self.user, visitor=self.visitor)

    def rating_in(self, slug: str) -> SolverRating:
        """Unsaved, before their first try."""
        return self.ratings.filter(slug=slug).first() or SolverRating(slug=slug)

    def attempt_at(self, puzzle: Puzzle) -> Attempt:
        """Unsaved, if they have not begun."""
        attempt = self.attempts.filter(puzzle=puzzle).first()
        attempt = attempt or Attempt(user=self.user, visitor=self.visitor, winning=puzzle.solutions)
        attempt.puzzle = puzzle
        return attempt
