"""Saying something at a table or in a room, and hiding what was said."""

from datetime import timedelta

from django.utils.translation import gettext as _

from boardgames.accounts import restrictions
from boardgames.accounts.models import Policy, User
from boardgames.chat import reading, rooms, text
from boardgames.chat.models import Message, Phrase
from boardgames.chat.rooms import Room
from boardgames.chat.signals import message_sent
from boardgames.matches.changing import locked
from boardgames.matches.live import sockets
from boardgames.matches.models import Match, Visitor
from boardgames.realtime import broadcast
from boardgames.web.limits import made_within
from boardgames.web.refusals import Invalid, NotAllowed, TooMany
from boardgames.web.transactions import action, retrying

BURST = timedelta(seconds=30)
MAX_A_BURST = 10
MAX_AN_HOUR = 200


@retrying
def say(code: str, player: Visitor, typed: str = "", phrase: str = "") -> Message:
    """Send a phrase if one is given, and otherwise the typed text."""
    with locked(code) as match:
        if player.pk is None or not match.seat_of(player):
            raise NotAllowed(_("Only the players at this table can chat."), code="no_seat")
        message = _store(match, player.pk, typed, phrase)
        reading.note_withheld(message)
        message_sent.send(Message, message=message)
        _tell(match, _readers(match, message))
        return message


@action
def say_in_room(room: Room, player: Visitor, typed: str = "", phrase: str = "") -> Message:
    if not (isinstance(player, User) and room.admits(player)):
        raise NotAllowed(_("Only those who take part can chat here."), code="not_in_room")
    message = _store(room, player.pk, typed, phrase)
    reading.note_withheld_in_room(message, room)
    message_sent.send(Message, message=message)
    broadcast.after_commit(room.key, rooms.SAID)
    return message


def _store(place: Match | Room, author_id: int, typed: str, phrase: str) -> Message:
    # Locked, so that messages sent at once to several chats are counted one by one.
    author = User.objects.locked([author_id])[author_id]
    if reason := why_silent(place, author):
        raise NotAllowed(reason, code="cannot_chat")
    message = _compose(author, typed, phrase)
    if isinstance(place, Room):
        message.room = place.key
    else:
        message.match = place
    _require_a_pause(author)
    message.save()
    return message


def why_silent(match: Match | Room, player: User) -> str:
    """Why a player who belongs there can send nothing. Empty where they can."""
    if not Policy.current().chat_allowed:
        return _("Chat is switched off on this site.")
    if isinstance(match, Room) and match.is_switched_off:
        return _("This chat is switched off.")
    if not reading.has_chat(match, player):
        return _("Bots do not chat.")
    if player.chat_off:
        return _("You have switched chat off, at every table.")
    if reading.is_closed(match):
        return _("This chat has closed.")
    return restrictions.on_chat(player)


def set_hidden(message: Message, hidden: bool) -> None:
    match = message.match
    readers = _readers(match, message) if match else set()
    message.hidden = hidden
    Message.objects.filter(pk=message.pk).update(hidden=hidden)
    if match:
        _tell(match, readers | _readers(match, message))
    else:
        broadcast.after_commit(message.room, rooms.SAID)


def switch(player: User, match: Match | Room, *, off: bool) -> None:
    """For all of the player's chats. Those at this match are told at once."""
    player.chat_off = off
    player.save(update_fields=["chat_off"])
    if isinstance(match, Match) and match.seat_of(player):
        _tell(match, {seat.user_id for seat in match.seated if seat.user_id})


def _compose(author: User, typed: str, phrase: str) -> Message:
    if phrase:
        if phrase not in Phrase.values:
            refusal = _("Choose one of: %(values)s.")
            raise Invalid(refusal % {"values": ", ".join(Phrase.values)}, code="unknown_phrase")
        return Message(author=author, phrase=phrase)
    if author.is_guest:
        raise NotAllowed(_("Guests can send only the preset messages."), code="phrases_only")
    return Message(author=author, text=text.checked(typed))


def _require_a_pause(author: User) -> None:
    sent = author.chat_messages
    if sent.filter(made_within(timedelta(hours=1))).count() >= MAX_AN_HOUR:
        refusal = _("You have sent %(limit)s messages within an hour. Try again later.")
        raise TooMany(refusal % {"limit": MAX_AN_HOUR}, code="too_many_messages", retry_after=3600)
    if sent.filter(made_within(BURST)).count() >= MAX_A_BURST:
        refusal = _("You have sent %(limit)s messages within %(seconds)s seconds. Wait a moment.")
        refusal %= {"limit": MAX_A_BURST, "seconds": BURST.seconds}
        raise TooMany(refusal, code="too_many_messages", retry_after=BURST.seconds)


def _readers(match: Match, message: Message) -> set[int]:
    people = [seat.user for seat in match.seated if seat.user]
    return {one.pk for one in people if reading.seen_by(one, match).contains(message)}


def _tell(match: Match, readers: set[int]) -> None:
    # No words travel: each page fetches what its reader may see, in their language.
    sockets.tell_viewers(match.code, readers, "chat")
