"""Change any of these only inside `changing.locked`. Pages read them through `overview`."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from boardgames.accounts.models import User
from boardgames.matches.models import CODE_LENGTH, Match, Visitor, new_code
from boardgames.matches.pace import Pace
from games.registry import Game, get_game

MAX_ENTRANTS = 256
MAX_IN_A_ROUND_ROBIN = 32
NAME_LENGTH = 80
ENTRANT_NAME_LENGTH = 40
USUAL_PAUSE = 60


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round-robin", _("Round robin")
    KNOCKOUT = "knockout", _("Knockout")


class Bots(models.TextChoices):
    """Whether bot accounts play."""

    NONE = "none", _("No bots")
    ADMITTED = "admitted", _("Bots admitted")
    ONLY = "only", _("Bots only")


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("tournament", "Open for entries")
    PLAYING = "playing", _("In play")
    OVER = "over", _("Over")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (Status.OPEN, Status.PLAYING)


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def locked(self, code: str) -> "Tournament":
        return self.select_for_update(no_key=True).get(code=code)


class Tournament(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    organiser = models.ForeignKey(User, models.PROTECT, related_name="tournaments")

    name = models.CharField(max_length=NAME_LENGTH)
    slugs = models.JSONField()
    """The games, which the rounds take in turn."""
    options = models.JSONField(default=dict)
    """By slug."""
    format = models.CharField(max_length=12, choices=Format, default=Format.SWISS)
    pace_text = models.CharField(max_length=12, default="300+5")
    seat_count = models.PositiveSmallIntegerField(default=2)
    rated = models.BooleanField(default=False)
    listed = models.BooleanField(default=True)
    real_boards = models.BooleanField(default=False)
    """Whether tables are on real boards unless the organiser says otherwise."""
    allows_holidays = models.BooleanField(default=True, db_default=True)
    bots = models.CharField(max_length=10, choices=Bots, default=Bots.NONE, db_default="none")
    round_count = models.PositiveSmallIntegerField(null=True, blank=True)
    """Of a Swiss. None means enough for those who begin it."""
    pause = models.PositiveIntegerField(null=True, blank=True, default=USUAL_PAUSE)
    """Seconds between rounds. None waits for the organiser."""
    starts_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    """Of a league."""

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    revision = models.PositiveIntegerField(default=0)
    """Rises with every change, and so orders what pages show."""
    next_round_at = models.DateTimeField(null=True, blank=True)
    """When the next round, or the first, starts. None during one, or until the organiser says."""
    due_at = models.DateTimeField(null=True, blank=True)
    """When `rounds.advance` next has something to do."""
    reminded = models.BooleanField(default=False)
    copy = models.OneToOneField("self", models.SET_NULL, null=True, related_name="original")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["status", "listed"], name="tournament_by_status"),
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="tournament_due"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.code])

    @property
    def games(self) -> list[Game]:
        return [get_game(slug) for slug in self.slugs]

    def game_of(self, round_number: int) -> Game:
        return get_game(self.slugs[(round_number - 1) % len(self.slugs)])

    @property
    def pace(self) -> Pace:
        return Pace.read(self.pace_text)

    @property
    def is_league(self) -> bool:
        """Its tables wait for no round: each starts once its players have room."""
        return self.format == Format.ROUND_ROBIN and bool(self.pace.days)

    @property
    def admits_bots(self) -> bool:
        return self.bots != Bots.NONE

    @property
    def is_finished(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def capacity(self) -> int:
        return MAX_IN_A_ROUND_ROBIN if self.format == Format.ROUND_ROBIN else MAX_ENTRANTS

    def is_run_by(self, visitor: Visitor) -> bool:
        """An administrator can stand in for any organiser."""
        if not isinstance(visitor, User) or visitor.is_shut_out:
            return False
        return visitor.pk == self.organiser_id or visitor.is_administrator


class State(models.TextChoices):
    INVITED = "invited", pgettext_lazy("entrant", "Invited")
    PRESENT = "present", pgettext_lazy("entrant", "Entered")
    WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "Withdrawn")
    ABSENT = "absent", pgettext_lazy("entrant", "Did not show up")
    REMOVED = "removed", pgettext_lazy("entrant", "Removed")


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def of_or_for(self, user_id: int) -> "EntrantQuerySet":
        """A player's own entries, and those of their bots."""
        theirs = User.objects.filter(models.Q(pk=user_id) | models.Q(owner=user_id))
        return self.filter(user__in=theirs)


class Entrant(models.Model):
    """Only those who are present are paired."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="entrants")
    given_name = models.CharField(max_length=ENTRANT_NAME_LENGTH, blank=True)
    """Of someone with no device, whom the organiser entered."""
    state = models.CharField(max_length=10, choices=State, default=State.PRESENT)
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    """From 1. Given when they are first paired. Once that round starts, they stay ranked."""
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """Their rank, once the tournament is over. It follows corrections."""
    was_offline = models.BooleanField(default=False, db_default=False)
    """Of a bot that sits out. If that is why, it comes back by connecting."""
    joined_at = models.DateTimeField(default=timezone.now)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_a_player")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username if self.user else self.given_name

    @property
    def is_bot(self) -> bool:
        return self.user is not None and self.user.is_bot

    @property
    def owner_id(self) -> int | None:
        """Of a bot."""
        return self.user.owner_id if self.user else None

    @property
    def is_present(self) -> bool:
        return self.state == State.PRESENT

    @property
    def is_ranked(self) -> bool:
        return self.is_present or self.seed is not None


class Round(models.Model):
    """Until it starts it is a draft, in which seats can be swapped."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    byes = models.JSONField(default=list)
    """Entrants' ids."""
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Verdict(models.TextChoices):
    """Where a table's result comes from."""

    MATCH = "match", _("Played online")
    WALKOVER = "walkover", _("Walkover")
    UNPLAYED = "unplayed", _("Not played")
    PLAYERS = "players", _("Entered by the players")
    ORGANISER = "organiser", _("Entered by the organiser")
    CLOSING = "closing", _("Decided by time used")


class TableQuerySet(models.QuerySet["Table"]):
    def of(self, tournament: Tournament) -> "TableQuerySet":
        return self.filter(round__tournament=tournament, replayed=False)

    def undecided(self) -> "TableQuerySet":
        """Those of started rounds that have no verdict yet."""
        return self.filter(verdict="", round__started_at__isnull=False)


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    seats = models.JSONField()
    """Entrants' ids, in seat order. The first opens."""
    real_board = models.BooleanField(default=False)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="tournament_table")
    started_at = models.DateTimeField(null=True, blank=True)

    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    """Empty until the table is decided."""
    places = models.JSONField(default=list)
    """In seat order. Empty at a decided table that has no result."""
    claim = models.JSONField(default=list)
    """Places that one player has entered, for another to confirm."""
    claimed_by = models.PositiveSmallIntegerField(null=True, blank=True)
    """Their seat."""
    replayed = models.BooleanField(default=False)
    """In a knockout, it had no winner, and another table has taken its number."""

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["round_id", "number", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["round", "number"],
                condition=models.Q(replayed=False),
                name="one_table_a_number",
            )
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"


class Arrangement(models.Model):
    """A table or a bye of the coming round, as the organiser wants it. It outlasts the draft."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="arrangements")
    seats = models.JSONField()
    """Entrants' ids, in seat order. One alone has a bye."""
    swapped = models.BooleanField(default=False)
    """Whether the organiser chose the seats, and not just the board."""
    real_board = models.BooleanField(null=True)
    """None goes by the terms."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Arrangement {self.pk}"


class UnreadResult(models.Model):
    """A table's match has ended or been annulled, and its tournament has yet to take that in.

    A follower holds its match's lock, so it may not lock the tournament. It leaves this instead.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"For table {self.table_id}"


class Deed(models.TextChoices):
    EDITED = "edited"
    INVITED = "invited"
    ENTERED = "entered"
    REMOVED = "removed"
    DROPPED = "dropped"
    """Entrants, by new terms that they did not fit."""
    SWAPPED = "swapped"
    MOVED = "moved"
    """A table, to a real board or back online."""
    UNDONE = "undone"
    """Swaps or moves, by a new pairing that had no room for them."""
    SETTLED = "settled"
    CORRECTED = "corrected"
    ENDED = "ended"
    CANCELLED = "cancelled"


class Act(models.Model):
    """What an organiser did, for all to see. `acts.describe` words it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="acts")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    deed = models.CharField(max_length=10, choices=Deed)
    params = models.JSONField(default=dict)
    """Entrants are given by id."""
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.deed
