"""What finished matches add up to for each player. `ledger` derives it all from the seats."""

from django.db import models

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.matches.outcome import Result
from boardgames.matches.pace import Speed

ANYONE = 0
BOTS = -1


class Entry(models.Model):
    """A match in a player's history: once against `ANYONE`, and once for each opponent."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    against = models.BigIntegerField()
    """An opponent's id, `ANYONE` or `BOTS`."""
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    ended_at = models.DateTimeField()
    slug = models.CharField(max_length=40)
    result = models.CharField(max_length=10, choices=Result)
    """What the match as a whole counts as for the player."""
    rated = models.BooleanField()
    speed = models.CharField(max_length=10, choices=Speed)
    listed = models.BooleanField()
    counts_as = models.CharField(max_length=10, choices=Result)
    """What it adds to its tally. Against one opponent, finishing ahead of them is a win."""
    rating_change = models.IntegerField(null=True, blank=True)
    """The seat's own."""

    class Meta:
        indexes = [
            # It holds every column that is filtered or added up, so that a search reads no row.
            models.Index(
                fields=[
                    *("user", "against", "-ended_at", "match"),
                    *("slug", "result", "rated", "speed", "listed"),
                    *("counts_as", "rating_change"),
                ],
                name="entry_search",
            ),
            models.Index(
                fields=["ended_at"], condition=models.Q(against=ANYONE), name="entry_by_time"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} against {self.against} in {self.match_id}"


class Tally(models.Model):
    """The sum of a player's entries for one game and one value of `against`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    against = models.BigIntegerField()
    slug = models.CharField(max_length=40)
    wins = models.PositiveIntegerField(default=0)
    shared = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    """Wins, outright or shared, since the last loss."""
    best_streak = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "against", "slug"], name="one_tally_a_game")
        ]

    def __str__(self) -> str:
        return f"{self.wins}-{self.shared}-{self.losses}"

    @property
    def matches(self) -> int:
        return self.wins + self.shared + self.losses

    def add(self, result: str) -> None:
        self.wins += result == Result.WIN
        self.shared += result == Result.SHARED
        self.losses += result == Result.LOSS
        self.streak = 0 if result == Result.LOSS else self.streak + 1
        self.best_streak = max(self.best_streak, self.streak)
