"""Saying something at a table, and hiding what was said."""

from datetime import timedelta

from django.utils.translation import gettext as _

from boardgames.accounts import restrictions
from boardgames.accounts.models import Policy, User
from boardgames.chat import reading, text
from boardgames.chat.models import Message, Phrase
from boardgames.chat.signals import message_sent
from boardgames.matches.changing import locked
from boardgames.matches.live import sockets
from boardgames.matches.models import Match, Visitor
from boardgames.web.limits import made_within
from boardgames.web.refusals import Invalid, NotAllowed, TooMany
from boardgames.web.transactions import retrying

BURST = timedelta(seconds=30)
MAX_A_BURST = 10
MAX_AN_HOUR = 200


@retrying
def say(code: str, player: Visitor, typed: str = "", phrase: str = "") -> Message:
    """Send a phrase if one is given, and otherwise the typed text."""
    with locked(code) as match:
        if player.pk is None or not match.seat_of(player):
            raise NotAllowed(_("Only the players at this table can chat."), code="no_seat")
        # Locked, so that messages sent at once to several tables are counted one by one.
        author = User.objects.locked([player.pk])[player.pk]
        if reason := why_silent(match, author):
            raise NotAllowed(reason, code="cannot_chat")
        message = _compose(match, author, typed, phrase)
        _require_a_pause(author)
        message.save()
        reading.note_withheld(message)
        message_sent.send(Message, message=message)
        _tell(match, _readers(message))
        return message


def why_silent(match: Match, player: User) -> str:
    """Why a seated player can send nothing. Empty where they can."""
    if not Policy.current().chat_allowed:
        return _("Chat is switched off on this site.")
    if not reading.has_chat(match, player):
        return _("Bots do not chat.")
    if player.chat_off:
        return _("You have switched chat off, at every table.")
    if reading.is_closed(match):
        return _("This chat has closed.")
    return restrictions.on_chat(player)


def set_hidden(message: Message, hidden: bool) -> None:
    readers = _readers(message)
    message.hidden = hidden
    Message.objects.filter(pk=message.pk).update(hidden=hidden)
    _tell(message.match, readers | _readers(message))


def switch(player: User, match: Match, *, off: bool) -> None:
    """For all of the player's matches. Those at this one are told at once."""
    player.chat_off = off
    player.save(update_fields=["chat_off"])
    if match.seat_of(player):
        _tell(match, {seat.user_id for seat in match.seated if seat.user_id})


def _compose(match: Match, author: User, typed: str, phrase: str) -> Message:
    if phrase:
        if phrase not in Phrase.values:
            refusal = _("Choose one of: %(values)s.")
            raise Invalid(refusal % {"values": ", ".join(Phrase.values)}, code="unknown_phrase")
        return Message(match=match, author=author, phrase=phrase)
    if author.is_guest:
        raise NotAllowed(
            _("Guests can send only the phrases. Sign up to type messages."), code="phrases_only"
        )
    return Message(match=match, author=author, text=text.checked(typed))


def _require_a_pause(author: User) -> None:
    sent = author.chat_messages
    if sent.filter(made_within(timedelta(hours=1))).count() >= MAX_AN_HOUR:
        refusal = _("You have sent %(limit)s messages within an hour. Try again later.")
        raise TooMany(refusal % {"limit": MAX_AN_HOUR}, code="too_many_messages", retry_after=3600)
    if sent.filter(made_within(BURST)).count() >= MAX_A_BURST:
        refusal = _("You have sent %(limit)s messages within %(seconds)s seconds. Wait a moment.")
        refusal %= {"limit": MAX_A_BURST, "seconds": BURST.seconds}
        raise TooMany(refusal, code="too_many_messages", retry_after=BURST.seconds)


def _readers(message: Message) -> set[int]:
    people = [seat.user for seat in message.match.seated if seat.user]
    return {one.pk for one in people if reading.seen_by(one, message.match).contains(message)}


def _tell(match: Match, readers: set[int]) -> None:
    # No words travel: each page fetches what its reader may see, in their language.
    sockets.tell_viewers(match.code, readers, "chat")
