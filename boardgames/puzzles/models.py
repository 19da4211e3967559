from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from games.registry import Game, get_game


class Grade(models.IntegerChoices):
    EASY = 1, pgettext_lazy("puzzle", "Easy")
    MEDIUM = 2, pgettext_lazy("puzzle", "Medium")
    HARD = 3, pgettext_lazy("puzzle", "Hard")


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

    def get_absolute_url(self) -> str:
        if self.match:
            return reverse("puzzles:mistake", args=[self.match.code, self.event])
        return reverse("puzzles:puzzle", args=[self.pk])

    @property
    def game(self) -> Game:
        return get_game(self.slug)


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


class SolvedDay(models.Model):
    """Kept apart from the attempts, so that a streak outlives a puzzle that is dropped."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_solved_day")]

    def __str__(self) -> str:
        return str(self.day)
