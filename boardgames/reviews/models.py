from django.db import models
from django.utils import timezone

from boardgames.matches.models import Match


class State(models.TextChoices):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"


class ReviewQuerySet(models.QuerySet["Review"]):
    def pending(self) -> "ReviewQuerySet":
        return self.filter(state=State.PENDING)


class Review(models.Model):
    """The judging of a finished match's moves, in order."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="review")
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    asked_at = models.DateTimeField(null=True, blank=True)
    """When someone last looked for it while it was pending."""
    watched_at = models.DateTimeField(null=True, blank=True)
    """When a person last showed that they were waiting for it. A crawler never does."""
    asking_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    """The seat of the last of the match's own players to look for it."""
    due_at = models.DateTimeField(default=timezone.now)
    """In the future while a worker holds the lease."""
    tries = models.PositiveSmallIntegerField(default=0)
    """Since a move was last judged."""
    for_insights = models.BooleanField(default=False)
    """Made only for a player's figures, so it comes after every other until someone asks."""

    objects = ReviewQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(state=State.PENDING), name="review_pending"
            )
        ]

    def __str__(self) -> str:
        return f"Review of match {self.match_id}"


class JudgementQuerySet(models.QuerySet["Judgement"]):
    def tests(self) -> "JudgementQuerySet":
        return self.filter(is_test=True)


class Judgement(models.Model):
    """One move, as `games.minds.Verdict` describes it, with its moves in notation."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="judgements", db_index=False)
    event = models.PositiveIntegerField()
    """The move's own number, counted from 1."""
    seat = models.PositiveSmallIntegerField()
    exact = models.BooleanField()
    before = models.FloatField()
    after = models.FloatField()
    best = models.JSONField(default=list)
    better = models.CharField(max_length=200, blank=True)
    """Empty unless the move was a mistake on what its player could know."""
    hindsight = models.BooleanField(default=False)
    is_test = models.BooleanField(default=False)
    """Whether the position was proved won, and some legal move lost it."""
    depth = models.PositiveSmallIntegerField(null=True, blank=True)
    """Of a mistake: how many moves until a person would see its cost. 0.1.0 did not store it."""

    objects = JudgementQuerySet.as_manager()

    class Meta:
        ordering = ["event"]
        constraints = [
            models.UniqueConstraint(fields=["review", "event"], name="one_judgement_a_move")
        ]

    def __str__(self) -> str:
        return f"#{self.event}"

    @property
    def better_also_loses(self) -> bool:
        """With hidden hands, the move with the best odds may not be one that happened to win."""
        return bool(self.exact and self.better and self.before) and self.better not in self.best
