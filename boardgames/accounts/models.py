import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext_lazy as _

from boardgames.accounts import labels, names

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
"""The end of a sanction that has none."""


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The player of that name, in any letter case and with any stray spaces."""
        if "\0" in name:  # PostgreSQL refuses even to look for it.
            return self.none()
        return self.filter(folded_name=names.fold(name))

    def members(self) -> models.QuerySet["User"]:
        return self.filter(is_guest=False, is_bot=False, is_active=True)

    def locked(self, keys: Iterable[int | None]) -> dict[int, "User"]:
        """These players as they now stand, by key. Lock any match first."""
        rows = self.select_for_update(no_key=True).filter(pk__in=[key for key in keys if key])
        return {player.pk: player for player in rows.order_by("pk")}

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        User(username=username, is_staff=True).validate_name()
        return super().create_superuser(username, email, password, **fields)


class Theme(models.TextChoices):
    DEVICE = "", _("Like my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class User(auth.AbstractUser):
    """A player. Rename one through `save`, which keeps the two columns derived from the name."""

    SALT_LENGTH = 22

    username = models.CharField(
        _("name"), max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_spelling]
    )
    # Folding lengthens a name: ß becomes ss, and in a skeleton m becomes rn.
    folded_name = models.CharField(max_length=2 * names.MAX_LENGTH, unique=True, editable=False)
    name_skeleton = models.CharField(max_length=2 * names.MAX_LENGTH, unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_moderator = models.BooleanField(_("moderator"), default=False)
    is_bot = models.BooleanField(_("bot"), default=False, db_default=False, editable=False)
    """A person's own program. The site's bots have a level, and no account."""
    owner = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="bots"
    )
    deleted_at = models.DateTimeField(null=True, blank=True)
    session_salt = models.CharField(max_length=SALT_LENGTH, blank=True, editable=False)
    """Changing it ends every session."""
    reset_salt = models.CharField(max_length=SALT_LENGTH, blank=True, editable=False)
    """Changing it ends every password-reset link."""

    # What moderation has decided, kept here so that enforcing it costs no query.
    muted_until = models.DateTimeField(null=True, blank=True)
    barred_until = models.DateTimeField(null=True, blank=True)
    banned_until = models.DateTimeField(null=True, blank=True)
    unpaired_until = models.DateTimeField(null=True, blank=True)
    """A bar from quick pairing and rated matches alone."""
    must_rename = models.BooleanField(default=False)
    has_unseen_sanction = models.BooleanField(default=False)

    chat_off = models.BooleanField(_("chat switched off"), default=False)
    theme = models.CharField(_("theme"), max_length=5, choices=Theme, blank=True)
    sound = models.BooleanField(_("sound"), default=False)
    confirm_moves = models.BooleanField(_("confirm each move"), default=False)
    language = models.CharField(_("language"), max_length=10, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    REQUIRED_FIELDS: ClassVar[list[str]] = []

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(is_bot=False)
                | (
                    models.Q(is_staff=False, is_superuser=False, is_moderator=False, email="")
                    & (models.Q(password="") | models.Q(password__startswith="!"))
                ),
                name="a_bot_has_no_login_or_role",
            )
        ]

    def __str__(self) -> str:
        """For people to read. An address, a form or an export takes `username`."""
        return labels.labelled(self.username, is_bot=self.is_bot)

    def save(self, **options: Any) -> None:
        """Raises ValidationError for a misspelt name, or one that is, or looks like, another's."""
        fields = options.get("update_fields")
        if not self.is_active and (fields is None or "is_active" in fields):
            # Or reactivating the account would bring its old sessions back.
            self.session_salt = get_random_string(self.SALT_LENGTH)
            if fields is not None:
                fields = options["update_fields"] = {*fields, "session_salt"}
        if fields is not None:
            if "username" not in fields:
                super().save(**options)
                return
            options["update_fields"] = {*fields, "folded_name", "name_skeleton"}
        self.username = names.tidy(self.username)
        names.validate_spelling(self.username)
        self.folded_name = names.fold(self.username)
        self.name_skeleton = names.skeleton(self.username)
        try:
            with transaction.atomic():
                super().save(**options)
        except IntegrityError:
            self._refuse_a_taken_name()
            raise

    def get_absolute_url(self) -> str:
        return reverse("history:profile", args=[self.username])

    @property
    def is_banned(self) -> bool:
        return _holds(self.banned_until)

    @property
    def is_shut_out(self) -> bool:
        """Banned, deactivated or deleted."""
        return self.is_banned or not self.is_active

    @property
    def is_muted(self) -> bool:
        return self.is_banned or _holds(self.muted_until)

    @property
    def is_barred(self) -> bool:
        return self.is_banned or _holds(self.barred_until)

    @property
    def is_unpaired(self) -> bool:
        return self.is_barred or _holds(self.unpaired_until)

    @property
    def is_administrator(self) -> bool:
        return self.is_superuser and not self.is_shut_out

    @property
    def may_moderate(self) -> bool:
        return (self.is_moderator or self.is_superuser) and not self.is_shut_out

    def get_session_auth_hash(self) -> str:
        return self._session_hash(settings.SECRET_KEY)

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._session_hash, settings.SECRET_KEY_FALLBACKS)

    def _session_hash(self, secret: str | bytes) -> str:
        signed = f"{self.password} {self.session_salt}"
        return salted_hmac("session", signed, secret=secret, algorithm="sha256").hexdigest()

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username

    def clean(self) -> None:
        super().clean()
        if self.username:
            try:
                self.validate_name()
            except ValidationError as refusal:
                raise ValidationError({"username": refusal}) from None

    def validate_name(self) -> None:
        """Check that a newly chosen name is free. The site itself may save a reserved one."""
        if User.objects.filter(pk=self.pk, username=self.username).exists():
            return
        if names.is_reserved(self.username, for_staff=self.is_staff, for_bot=self.is_bot):
            raise ValidationError(
                _("That name could be mistaken for the site’s staff, a bot or a deleted player."),
                code="reserved",
            )
        self._refuse_a_taken_name()
        if names.is_retired(self.username):
            raise ValidationError(_("That name is taken. Choose another."), code="taken")

    def _refuse_a_taken_name(self) -> None:
        others = User.objects.exclude(pk=self.pk)
        holder = others.filter(name_skeleton=names.skeleton(self.username)).first()
        if holder is None:
            return
        if holder.folded_name == names.fold(self.username):
            raise ValidationError(_("That name is taken. Choose another."), code="taken")
        raise ValidationError(
            _("That name looks too much like %(name)s, which is taken. Choose another."),
            code="look_alike",
            params={"name": holder.username},
        )


def _holds(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class FormerName(models.Model):
    """A name that staff changed in the Django admin."""

    player = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=names.MAX_LENGTH)
    folded_name = models.CharField(max_length=2 * names.MAX_LENGTH, db_index=True)

    def __str__(self) -> str:
        return self.name


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"


class Merge(models.Model):
    """A guest whose things are on their way to an account. It outlasts a crash."""

    guest = models.OneToOneField(User, models.CASCADE, related_name="+")
    account = models.ForeignKey(User, models.CASCADE, related_name="+")
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.guest_id} into {self.account_id}"


class Registration(models.TextChoices):
    OPEN = "open", _("Open to anyone")
    INVITATION = "invitation", _("By invitation")
    CLOSED = "closed", _("Closed")


class Organisers(models.TextChoices):
    ACCOUNTS = "accounts", _("Anyone with an account")
    STAFF = "staff", _("Moderators and administrators")


class Policy(models.Model):
    """The site-wide switches. There is at most one row; without it, the defaults hold."""

    CACHE_SECONDS = 5

    guests_allowed = models.BooleanField(
        _("allow guests"),
        default=True,
        help_text=_("Visitors can play under a nickname. Turned off, present guests play on."),
    )
    registration = models.CharField(
        _("registration"), max_length=10, choices=Registration, default=Registration.OPEN
    )
    members_only = models.BooleanField(_("members only"), default=False, db_default=False)
    games_off = models.JSONField(_("games switched off"), default=list, blank=True)
    chat_allowed = models.BooleanField(_("allow chat"), default=True)
    club_chat = models.BooleanField(_("club chat"), default=True, db_default=True)
    api_allowed = models.BooleanField(_("allow programs"), default=True, db_default=True)
    organisers = models.CharField(
        _("who may organise tournaments"),
        max_length=10,
        choices=Organisers,
        default=Organisers.ACCOUNTS,
        db_default=Organisers.ACCOUNTS,
    )
    name = models.CharField(_("the site’s name"), max_length=40, default="Boardgames")
    conduct = models.TextField(_("rules of conduct"), max_length=10_000, blank=True)
    notice = models.CharField(_("notice"), max_length=300, blank=True)
    watched_words = models.TextField(_("watched words"), max_length=20_000, blank=True)
    """One word or phrase on each line. Saying one in a chat raises a case."""

    _cached: ClassVar[tuple[float, "Policy"] | None] = None

    class Meta:
        verbose_name = _("site policy")
        verbose_name_plural = _("site policy")

    def __str__(self) -> str:
        return str(_("Site policy"))

    def save(self, **options: Any) -> None:
        self.pk = 1
        super().save(**options)
        Policy.forget()
        transaction.on_commit(Policy.forget)  # Another thread may have read the old row meanwhile.

    @classmethod
    def current(cls) -> "Policy":
        """Other processes see a change within `CACHE_SECONDS`."""
        cached, now = cls._cached, time.monotonic()
        if cached is None or now - cached[0] > cls.CACHE_SECONDS:
            cached = cls._cached = (now, cls.objects.first() or cls())
        return cached[1]

    @classmethod
    def forget(cls) -> None:
        cls._cached = None
