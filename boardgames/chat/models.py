from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from boardgames.accounts.models import User
from boardgames.matches.models import Match

MAX_LENGTH = 300


class Phrase(models.TextChoices):
    HELLO = "hello", pgettext_lazy("chat phrase", "Hello!")
    LUCK = "luck", pgettext_lazy("chat phrase", "Good luck!")
    WELL_PLAYED = "well_played", pgettext_lazy("chat phrase", "Well played!")
    THANKS = "thanks", pgettext_lazy("chat phrase", "Thanks!")
    GOOD_GAME = "good_game", pgettext_lazy("chat phrase", "Good game!")
    BYE = "bye", pgettext_lazy("chat phrase", "Bye!")


class Message(models.Model):
    """Either typed text or a phrase."""

    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="messages")
    room = models.CharField(max_length=60, blank=True, default="")
    """A `Room.key`, where it was said outside a match."""
    author = models.ForeignKey(User, models.CASCADE, related_name="chat_messages", db_index=False)
    text = models.CharField(_("message"), max_length=MAX_LENGTH, blank=True)
    phrase = models.CharField(max_length=20, choices=Phrase, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    hidden = models.BooleanField(default=False)
    """By a moderator. Change it through `talking.set_hidden`."""

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["author", "created_at"], name="message_by_author"),
            models.Index(fields=["room", "id"], name="message_by_room"),
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def in_words(self) -> str:
        """A phrase is given in the active language."""
        return str(self.get_phrase_display()) if self.phrase else self.text


class Delivery(models.Model):
    """Whether a player was shown a message, where their seat alone no longer says so."""

    message = models.ForeignKey(Message, models.CASCADE, related_name="deliveries", db_index=False)
    reader = models.ForeignKey(User, models.CASCADE, related_name="+")
    shown = models.BooleanField()
    """False if it was kept from them as it was sent. True if they have since left its table."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["message", "reader"], name="one_delivery")]

    def __str__(self) -> str:
        return f"Message {self.message_id} to {self.reader_id}"
