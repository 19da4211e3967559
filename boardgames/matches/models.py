from collections.abc import Iterable
from copy import copy
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.labels import labelled
from boardgames.accounts.models import User
from boardgames.matches.clock import Clock
from boardgames.matches.outcome import Ending, Outcome, Result
from boardgames.matches.pace import Pace
from games.position import Position
from games.registry import Game, get_game

CODE_LENGTH = 12
GIVEN_NAME_LENGTH = 30
EVEN_BOT = 100
"""The even bot's `bot_level`. The level that it plays at is its seat's `even_level`."""
# No vowels, so that a code spells no word, and nothing that reads as something else.
CODE_ALPHABET = "bcdfghjkmnpqrstvwxzBCDFGHJKMNPQRSTVWXZ23456789"

Visitor = User | AnonymousUser


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


_read_pace = lru_cache(64)(Pace.read)  # A move asks three times.


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("In play")
    OVER = "over", _("Over")
    CANCELLED = "cancelled", _("Cancelled")


class Origin(models.TextChoices):
    TABLE = "table", _("Open table")
    LINK = "link", _("Link only")
    CHALLENGE = "challenge", _("Challenge")
    REMATCH = "rematch", _("Rematch")
    PAIRING = "pairing", _("Quick pairing")
    POSITION = "position", _("Practice from a position")
    SET_POSITION = "set", _("From a set position")
    TOURNAMENT = "tournament", _("Tournament")
    ONE_DEVICE = "device", _("One device")


class Closure(models.TextChoices):
    """Why a table was cancelled before its match began."""

    BY_HOST = "host"
    DECLINED = "declined"
    HOST_AWAY = "away"
    LAPSED = "lapsed"
    GAME_OFF = "game-off"
    PLAYER_GONE = "gone"
    """One reason for a block, a sanction and a deletion, so that it gives none of them away."""


class _Tracked(models.Model):
    """A row that knows which of its fields have changed."""

    _stored: dict[str, Any] | None = None

    class Meta:
        abstract = True

    @property
    def tracked(self) -> bool:
        return self._stored is not None

    def note_stored(self) -> None:
        stored = vars(self).copy()
        stored.pop("_stored", None)
        # Lists and dictionaries are copied, or a change in place would change both.
        for name in _json_columns(type(self)) & stored.keys():
            stored[name] = copy(stored[name])
        self._stored = stored

    def note_written(self, names: Iterable[str]) -> None:
        """Only these fields are now stored. None of them may hold a list or a dictionary."""
        if self._stored is not None:
            self._stored.update((name, getattr(self, name)) for name in names)

    def changes(self) -> list[str]:
        """The fields that differ from when `note_stored` was called. Without that, all of them."""
        stored, values, names = self._stored, vars(self), _columns(type(self))
        return [name for name in names if stored is None or values[name] != stored[name]]


@cache
def _columns(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.primary_key]


@cache
def _json_columns(model: type[models.Model]) -> set[str]:
    return {field.attname for field in model._meta.fields if isinstance(field, models.JSONField)}


class MatchQuerySet(models.QuerySet["Match"]):
    def with_players(self) -> "MatchQuerySet":
        seats = Seat.objects.select_related("user")
        seated = models.Prefetch("seats", seats, to_attr="seated")
        return self.prefetch_related(seated)  # type: ignore[no-redef]

    def with_names(self) -> "MatchQuerySet":
        """For a list that shows nothing else of the players, at less cost than `with_players`."""
        read = {
            "player_name": models.F("user__username"),
            "player_is_bot": models.F("user__is_bot"),
        }
        seats = Seat.objects.annotate(**read)
        seated = models.Prefetch("seats", seats, to_attr="seated")
        return self.prefetch_related(seated)  # type: ignore[no-redef]

    def lock(self, keys: list[int]) -> None:
        """For a change in bulk to matches that are over."""
        list(self.select_for_update(no_key=True).filter(pk__in=keys).order_by("pk").values("pk"))


class Match(_Tracked):
    """A table, from its opening to its end. Change one only inside `changing.locked`."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    slug = models.CharField(_("game"), max_length=40)
    options = models.JSONField(_("options"), default=dict)
    seat_count = models.PositiveSmallIntegerField(_("seats"))
    listed = models.BooleanField(_("public"), default=True)
    pace_text = models.CharField(_("pace"), max_length=12, default="untimed")
    rated = models.BooleanField(_("rated"), default=False)
    """Cleared where a match ends without counting, but not by annulling. Show `is_rated`."""
    started_rated = models.BooleanField(default=False, db_default=False)
    lowest_rating = models.PositiveIntegerField(null=True, blank=True)
    highest_rating = models.PositiveIntegerField(null=True, blank=True)
    host = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("host"))
    invited = models.ManyToManyField(User, related_name="invitations", blank=True)
    """Where there are any, only they may sit down."""

    origin = models.CharField(max_length=12, choices=Origin, default=Origin.TABLE)
    opener = models.PositiveSmallIntegerField(null=True, blank=True)
    """The seat that is to open, where that is not left to chance."""
    may_cancel = models.BooleanField(default=True)
    may_give_time = models.BooleanField(default=True)
    may_rematch = models.BooleanField(default=True)
    may_pause = models.BooleanField(default=True, db_default=True)
    """Whether a holiday stops its player's clock here."""
    event_admits_bots = models.BooleanField(default=False, db_default=False)

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    revision = models.PositiveIntegerField(default=0)
    """Rises with every change, and so orders boards."""
    first = models.PositiveSmallIntegerField(default=0)
    takebacks = models.PositiveIntegerField(default=0)
    copied_events = models.PositiveIntegerField(default=0, db_default=0)
    """How many of its first events were copied from another match."""
    start_position = models.TextField(blank=True, default="", db_default="")
    """In the game's notation, where its events go on from a set position. It may hold secrets."""

    # All that follows from the events is kept here, so that a move reads and writes one row.
    event_count = models.PositiveIntegerField(_("events"), default=0)
    moves_made = models.JSONField(default=list)
    """How many moves each seat has made here, which leaves out a copied opening."""
    to_move = models.JSONField(default=list)
    snapshot = models.TextField(default="")
    snapshot_format = models.PositiveSmallIntegerField(default=0)

    time_left = models.JSONField(default=list)
    deadlines = models.JSONField(default=list)
    flag_at = models.FloatField(null=True, blank=True)
    """When the first running clock runs out, in `sitetime`."""
    paused_until = models.JSONField(default=dict, db_default={})
    """By seat, the Unix time at which its holiday ends. Its deadline allows for that."""
    cancel_votes = models.JSONField(default=list)
    """The seats that have offered to cancel."""
    remarks = models.JSONField(default=dict, db_default={})
    """By seat, the `remarks.Remark` that its board shows until it next moves."""
    closure = models.CharField(
        max_length=10, choices=Closure, blank=True, default="", db_default=""
    )

    hints = models.JSONField(default=dict)
    """The suggested move for a version: empty while it is being worked out."""
    hint_reason = models.TextField(blank=True, default="", db_default="")
    """For that move, as notes in JSON."""

    revealed = models.CharField(max_length=12, blank=True, default="", db_default="")
    """On one device, the version of the seat whose secrets are on show."""

    ending = models.CharField(_("ending"), max_length=10, choices=Ending, blank=True)
    leaver = models.PositiveSmallIntegerField(null=True, blank=True)
    """The seat that ended the match early."""
    unfiled = models.BooleanField(default=False)
    """Over, but a follower has yet to run: see `FollowUp`."""
    annulled = models.BooleanField(_("annulled"), default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="original")

    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    objects = MatchQuerySet.as_manager()

    thawed: tuple[str, Position] | None = None
    """The snapshot that was last made, and its position, so that it need not be read back."""

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["status", "listed", "-ended_at"], name="match_by_status"),
            models.Index(
                fields=["flag_at"], condition=models.Q(flag_at__isnull=False), name="match_flag"
            ),
            models.Index(fields=["id"], condition=models.Q(unfiled=True), name="match_unfiled"),
        ]

    def __str__(self) -> str:
        return f"{self.game.title} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("matches:match", args=[self.code])

    @property
    def game(self) -> Game:
        return get_game(self.slug)

    @property
    def pace(self) -> Pace:
        return _read_pace(self.pace_text)

    @property
    def clock(self) -> Clock:
        return Clock(tuple(self.time_left), tuple(self.deadlines))

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.time_left, self.deadlines = list(clock.left), list(clock.deadlines)
        self.flag_at = clock.flag_at

    @property
    def is_rated(self) -> bool:
        """Whether it is to count in ratings, or, once it is over, counts there now."""
        return outcome.rated if (outcome := self.outcome) else self.rated

    @property
    def from_position(self) -> bool:
        """Whether a player chose where it began. Such a match counts nowhere."""
        return self.origin == Origin.POSITION or bool(self.start_position)

    @property
    def one_device(self) -> bool:
        """Its host has the first seat, and acts for whichever is to move."""
        return self.origin == Origin.ONE_DEVICE

    @property
    def outcome(self) -> Outcome | None:
        """None until it is over."""
        if self.status != Status.OVER:
            return None
        return Outcome(
            self.ending,
            self.leaver,
            self.annulled,
            ranks=tuple(seat.rank for seat in self.seated),
            started_rated=self.rated or self.started_rated,
            all_moved=all(self.moves_made),
            from_position=self.from_position,
            one_device=self.one_device,
        )

    @property
    def by_invitation(self) -> bool:
        """Whether its host may be away when it starts, as when sending the link."""
        return self.origin in (Origin.LINK, Origin.SET_POSITION, Origin.CHALLENGE, Origin.REMATCH)

    @property
    def has_bots(self) -> bool:
        return any(seat.bot_level for seat in self.seated)

    @property
    def closed_to_programs(self) -> bool:
        """Until it is over, no token may act in it or read it, and no bot account may sit here."""
        in_closed_event = self.origin == Origin.TOURNAMENT and not self.event_admits_bots
        return self.status != Status.OVER and (self.rated or in_closed_event)

    @property
    def is_practice(self) -> bool:
        """Whether one login plays here: against bots, or with others on one device."""
        alone = self.has_bots and sum(seat.user_id is not None for seat in self.seated) == 1
        return alone or self.one_device

    @cached_property
    def seated(self) -> list["Seat"]:
        """The taken seats, in order, with their players."""
        return list(self.seats.select_related("user"))

    def side_of(self, visitor: "Player") -> "Seat | None":
        """The seat from which they look back on it. On one device, no seat is theirs alone."""
        return None if self.one_device else self.seat_of(visitor)

    def seat_of(self, visitor: "Player") -> "Seat | None":
        if isinstance(visitor, Seat):
            return next((seat for seat in self.seated if seat == visitor), None)
        if visitor.pk is None:
            return None
        return next((seat for seat in self.seated if seat.user_id == visitor.pk), None)


class Seat(_Tracked):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="seats", db_index=False,
        verbose_name=_("player"),
    )  # fmt: skip
    bot_level = models.PositiveSmallIntegerField(null=True, blank=True)
    even_level = models.FloatField(null=True, blank=True)
    """The even bot's, fixed as the match starts."""
    next_even_level = models.FloatField(null=True, blank=True)
    """Where the match's result took it, if it counted."""
    given_name = models.CharField(
        max_length=GIVEN_NAME_LENGTH, blank=True, default="", db_default=""
    )
    """Of someone who plays on the host's device."""

    score = models.IntegerField(_("score"), null=True, blank=True)
    rank = models.PositiveSmallIntegerField(_("rank"), null=True, blank=True)
    result = models.CharField(_("result"), max_length=10, choices=Result, blank=True)
    walked_away = models.BooleanField(default=False)
    """Whether the match counts against the player's reliability."""
    shown = models.BooleanField(default=False, db_default=False)
    """Whether the player has seen, on its board or in a call, that the match started."""
    rating = models.IntegerField(null=True, blank=True)
    """The player's as the match started, or, once it is rated, just before the change."""
    provisional = models.BooleanField(default=False)
    rating_change = models.IntegerField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    """The match's own, repeated so that one index gives a player's history in order."""

    player_name: str | None = None
    """Read along with the seat where the player's whole row is not needed."""
    player_is_bot: bool | None = None
    shut_out = False
    """Whether its player is banned or gone. Read along with a locked match's seats."""

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
            models.CheckConstraint(
                condition=(models.Q(user__isnull=True) ^ models.Q(bot_level__isnull=True))
                | (models.Q(bot_level__isnull=True) & ~models.Q(given_name="")),
                name="a_person_or_a_bot",
            ),
        ]
        indexes = [models.Index(fields=["user", "-ended_at"], name="seat_history")]

    def __str__(self) -> str:
        """For people to read. An address or an export takes `name`."""
        return labelled(self.name, is_bot=self.is_bot_account)

    @property
    def is_bot_account(self) -> bool:
        if self.player_name and not Seat.user.is_cached(self):
            return bool(self.player_is_bot)
        return self.user is not None and self.user.is_bot

    @property
    def name(self) -> str:
        if self.given_name:
            return self.given_name
        if self.player_name and not Seat.user.is_cached(self):
            return self.player_name
        if self.user:
            return self.user.username
        # Letters tell apart the bots of one level.
        alike = [seat.number for seat in self.match.seated if seat.bot_level == self.bot_level]
        letter = ascii_lowercase[sum(number < self.number for number in alike)]
        return bot_name(self.bot_level, letter if len(alike) > 1 else "")


def bot_name(level: int | None, letter: str = "") -> str:
    return f"Bot-{letter or 'even'}" if level == EVEN_BOT else f"Bot-{level}{letter}"


Player = Visitor | Seat
"""Who acts in a match. A bot is known by its seat."""


class Event(models.Model):
    """A deal (no seat) or a move. The events are the truth about a match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    """Counted from 1."""
    seat = models.PositiveSmallIntegerField(null=True)
    text = models.CharField(max_length=200)
    notes = models.TextField()
    """What it did, as codes in JSON, so that the log needs no replay."""
    time_left = models.FloatField(null=True, blank=True)
    """What the mover's live clock showed, before the increment. Undo goes back to it."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_event_a_number")
        ]

    def __str__(self) -> str:
        # Never its text: a deal or a gift may be secret.
        return f"#{self.number}"


class FollowUp(models.Model):
    """Work that a match's ending has left for one follower. See `filing`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="follow_ups", db_index=False)
    follower = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=100, blank=True)
    """The kind of its last failure. The log has the rest."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["match", "follower"], name="one_row_a_follower")
        ]

    def __str__(self) -> str:
        return f"{self.follower} of match {self.match_id}"


class HolidayQuerySet(models.QuerySet["Holiday"]):
    def going_on(self) -> "HolidayQuerySet":
        return self.filter(ends_at__gt=timezone.now())


class Holiday(models.Model):
    """While it lasts, its player's slow clocks stand still. See `holidays`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)

    objects = HolidayQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.user_id} until {self.ends_at}"


class Heartbeat(models.Model):
    """One row, in seconds. See `sitetime`."""

    at = models.FloatField()
    downtime = models.FloatField(default=0)
    resting = models.BooleanField(default=False)
    """Whether the web processes are leaving out beats."""

    def __str__(self) -> str:
        return f"Last beat at {self.at}"


class Presence(models.Model):
    """A player's visit to a place on the site. `until` is renewed for as long as it lasts."""

    # No constraint: a guest can be merged or cleared away while a socket of theirs is open.
    user = models.ForeignKey(
        User, models.CASCADE, related_name="visits", db_constraint=False, db_index=False
    )
    place = models.CharField(max_length=CODE_LENGTH)
    until = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["user", "until"], name="presence_by_user")]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.place}"
