from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from boardgames.accounts import names
from boardgames.accounts.models import FOR_GOOD, User
from boardgames.matches.models import Match

TEXT_LENGTH = 1000


class Category(models.TextChoices):
    """Worst first. Only the site raises the last two."""

    THREATS = "threats", _("Threats or hate")
    ABUSE = "abuse", _("Insults or harassment")
    COMPUTER = "computer", _("Computer help")
    FIXING = "fixing", _("Fixing results or ratings")
    NAME = "name", _("An offensive name")
    SPAM = "spam", _("Spam")
    STALLING = "stalling", _("Stalling or leaving matches")
    OTHER = "other", _("Something else")
    WORDS = "words", _("A watched word")
    ABANDONING = "abandoning", _("Repeated abandoning")


class CaseQuerySet(models.QuerySet["Case"]):
    def open(self) -> "CaseQuerySet":
        return self.filter(closed_at=None)


class Case(models.Model):
    """The reports about one player, from the first until a moderator closes them together."""

    player = models.ForeignKey(User, models.CASCADE, related_name="cases")
    severity = models.PositiveSmallIntegerField(default=0)
    """That of its worst report."""
    opened_at = models.DateTimeField(default=timezone.now)
    claimed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    claimed_until = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True, db_index=True)
    upheld = models.BooleanField(default=False)
    """Whether it was closed with a sanction, and not dismissed."""
    note = models.TextField(blank=True)
    """Why it was closed, for moderators alone."""

    objects = CaseQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(closed_at=None), name="one_open_case"
            )
        ]

    def __str__(self) -> str:
        return f"Case {self.pk}"

    @property
    def holder(self) -> User | None:
        holds = self.claimed_until is not None and self.claimed_until > timezone.now()
        return self.claimed_by if holds else None


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(case__closed_at=None)


class Report(models.Model):
    """Never show its author, comment or evidence to the player whom it is about."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    category = models.CharField(max_length=12, choices=Category)
    comment = models.TextField(blank=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    message_id = models.PositiveBigIntegerField(null=True)
    evidence = models.JSONField(default=dict)
    """The player's name and the chat as they stood: see `evidence.gather`."""
    created_at = models.DateTimeField(default=timezone.now)

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def by_the_site(self) -> bool:
        return self.category in (Category.WORDS, Category.ABANDONING)


class Kind(models.TextChoices):
    WARN = "warn", _("Warning")
    HIDE = "hide", _("Message hidden")
    MUTE = "mute", _("Muted")
    BAR = "bar", _("Barred from play")
    BAN = "ban", _("Banned")
    RENAME = "rename", _("Name removed")
    STOP = "stop", _("Match ended")
    ANNUL = "annul", _("Match annulled")
    UNPAIR = "unpair", _("Barred from quick pairing and rated matches")


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def standing(self) -> "SanctionQuerySet":
        """Not undone, though perhaps over."""
        return self.filter(undone_at=None)

    def in_force(self) -> "SanctionQuerySet":
        return self.standing().filter(until__gt=timezone.now())

    def unseen(self) -> "SanctionQuerySet":
        return self.standing().filter(seen_at=None)


class Sanction(models.Model):
    """What a moderator, or the site, did about a player. `standing.derive` applies these.

    An annulment is kept here too, to be undone or appealed, but it counts against nobody.
    """

    player = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    moderator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField(blank=True)
    """The player reads it. It is empty only where the site acted."""
    created_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)
    """None for a single act. A removed name is in force until another is chosen."""
    seen_at = models.DateTimeField(null=True)
    as_guest = models.BooleanField(default=False)
    """Whether it was given to a guest who used the same browser."""
    original = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")
    """The one that stayed on a browser when its guest left, and that this repeats."""

    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    message_id = models.PositiveBigIntegerField(null=True)
    quote = models.TextField(blank=True)
    """The hidden message or the removed name."""
    folded_name = models.CharField(max_length=2 * names.MAX_LENGTH, blank=True, db_index=True)
    """The removed name, which logs in until another is chosen."""

    undone_at = models.DateTimeField(null=True)
    undo_reason = models.TextField(blank=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def in_force(self) -> bool:
        return not self.undone_at and self.until is not None and self.until > timezone.now()

    @property
    def for_good(self) -> bool:
        return self.until == FOR_GOOD

    @property
    def ends_at(self) -> datetime | None:
        return None if self.for_good or self.kind == Kind.RENAME else self.until

    @property
    def can_be_undone(self) -> bool:
        return not self.undone_at and self.kind != Kind.STOP

    @property
    def counts_against(self) -> bool:
        return self.kind != Kind.ANNUL

    def cases(self) -> CaseQuerySet:
        """Those that were open when it was given."""
        then = self.created_at
        return Case.objects.filter(player=self.player_id, opened_at__lte=then).exclude(
            closed_at__lt=then
        )


class Annulment(models.Model):
    """One of the many matches that a sanction annuls. `annulling.catch_up` works through them."""

    sanction = models.ForeignKey(Sanction, models.CASCADE, related_name="annulments")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    pending = models.BooleanField(default=True)
    """Whether the match has yet to follow the sanction, or its undoing."""
    applied = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(pending=True), name="annulment_pending")
        ]

    def __str__(self) -> str:
        return f"Match {self.match_id} under sanction {self.sanction_id}"


class RetiredName(models.Model):
    """A name that was removed or banned. It outlasts the account, so only a digest is kept."""

    digest = models.CharField(max_length=64, db_index=True)
    until = models.DateTimeField()
    sanction = models.ForeignKey(Sanction, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.digest


class AppealQuerySet(models.QuerySet["Appeal"]):
    def open(self) -> "AppealQuerySet":
        return self.filter(decided_at=None)


class Appeal(models.Model):
    sanction = models.OneToOneField(Sanction, models.CASCADE, related_name="appeal")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    decided_at = models.DateTimeField(null=True)
    granted = models.BooleanField(default=False)
    answer = models.TextField(blank=True)

    objects = AppealQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Appeal {self.pk}"
