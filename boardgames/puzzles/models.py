from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.ratings.models import (
    POINTS_PER_MU,
    PROVISIONAL_MATCHES,
    START,
    START_MU,
    START_SIGMA,
    points_of,
)
from games.registry import Game, get_game


class Grade(models.IntegerChoices):
    EASY = 1, pgettext_lazy("puzzle", "Easy")
    MEDIUM = 2, pgettext_lazy("puzzle", "Medium")
    HARD = 3, pgettext_lazy("puzzle", "Hard")


FIRST_POINTS = {Grade.EASY: 1300, Grade.MEDIUM: 1600, Grade.HARD: 1900}
FIRST_SIGMA = 3.0
"""Its grade says much about a puzzle, so no one try moves its rating by as much as 45 points."""


def mu_of(points: float) -> float:
    return START_MU + (points - START) / POINTS_PER_MU


class Puzzle(models.Model):
    """A position that is proved won: either found and graded, or a mistake from a match."""

    slug = models.CharField(max_length=40)
    snapshot = models.TextField()
    snapshot_format = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    solutions = models.JSONField()
    """The winning first moves, in notation."""

    grade = models.PositiveSmallIntegerField(choices=Grade, null=True, blank=True)
    in_stock = models.BooleanField(default=False)
    """Nobody has been given it yet, and so nobody can open it."""
    day = models.DateField(null=True, blank=True, unique=True)
    """On which it is the daily puzzle."""
    mu = models.FloatField(null=True, blank=True)
    sigma = models.FloatField(default=FIRST_SIGMA, db_default=FIRST_SIGMA)
    """Its rating. A mistake from a match has none."""

    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    event = models.PositiveIntegerField(null=True, blank=True)
    """The number of the move that threw the win away."""

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["slug", "grade", "in_stock"], name="puzzle_shelf")]
        constraints = [
            models.UniqueConstraint(fields=["match", "event"], name="one_puzzle_a_mistake")
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.mu is None and self.grade:
            self.mu = mu_of(FIRST_POINTS[Grade(self.grade)])
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        if self.match:
            return reverse("puzzles:mistake", args=[self.match.code, self.event])
        return reverse("puzzles:puzzle", args=[self.pk])

    @property
    def game(self) -> Game:
        return get_game(self.slug)

    @property
    def points(self) -> int | None:
        return None if self.mu is None else points_of(self.mu)


class Attempt(models.Model):
    """How far one person has come in one puzzle."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    visitor = models.CharField(max_length=32, blank=True)
    """Without a user: a key that is kept in the session."""
    begun_at = models.DateTimeField(default=timezone.now)

    revision = models.PositiveIntegerField(default=0)
    """Rises whenever the line changes."""
    line = models.JSONField(default=list)
    """The seat and the notation of each move so far. Wrong moves are left out."""
    winning = models.JSONField(default=list)
    """The moves that keep the win at the line's end."""

    misses = models.PositiveIntegerField(default=0)
    shown = models.BooleanField(default=False)
    """Whether a winning move was shown before the puzzle was first played out."""
    finished_on = models.DateField(null=True, blank=True)
    repeated = models.BooleanField(default=False, db_default=False)
    """Whether it was begun again after that. `misses` and `shown` are of the first time."""

    first_try = models.BooleanField(null=True, blank=True)
    """Whether it was passed. Null until that is settled, and for a mistake from a match."""
    rating_after = models.IntegerField(null=True, blank=True)
    rating_change = models.IntegerField(null=True, blank=True)

    due_at = models.DateTimeField(null=True, blank=True)
    """When a puzzle that was failed comes back."""
    returning = models.BooleanField(default=False, db_default=False)
    """Whether it is back, and has been opened, but that try is not yet settled."""
    returns = models.PositiveIntegerField(default=0, db_default=0)
    returns_passed = models.PositiveSmallIntegerField(default=0, db_default=0)
    """In a row."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt_a_user"),
            models.UniqueConstraint(
                fields=["visitor", "puzzle"],
                condition=models.Q(user=None),
                name="one_attempt_a_visitor",
            ),
        ]

    def __str__(self) -> str:
        return f"Attempt at puzzle {self.puzzle_id}"

    @property
    def solved(self) -> bool:
        return self.finished_on is not None and not self.shown


class SolverRating(models.Model):
    """One person's strength at one game's puzzles. It has no bearing on their matches."""

    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    visitor = models.CharField(max_length=32, blank=True)
    slug = models.CharField(max_length=40)
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)
    tries = models.PositiveIntegerField(default=0)
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "slug"], name="one_puzzle_rating_a_user"),
            models.UniqueConstraint(
                fields=["visitor", "slug"],
                condition=models.Q(user=None),
                name="one_puzzle_rating_a_visitor",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.points}?" if self.provisional else str(self.points)

    @property
    def points(self) -> int:
        return points_of(self.mu)

    @property
    def provisional(self) -> bool:
        return self.tries < PROVISIONAL_MATCHES


class Sifted(models.Model):
    """A seat's moves in a match with secrets have been searched for puzzles."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="sifted_once")]

    def __str__(self) -> str:
        return f"Seat {self.seat} of match {self.match_id}"


class SolvedDay(models.Model):
    """Kept apart from the attempts, so that a streak outlives a puzzle that is dropped."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_solved_day")]

    def __str__(self) -> str:
        return str(self.day)
