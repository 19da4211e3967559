"""Saying something at a table, and hiding what was said."""

from boardgames.chat.models import Message
from boardgames.matches import sockets


def set_hidden(message: Message, hidden: bool) -> None:
    message.hidden = hidden
    Message.objects.filter(pk=message.pk).update(hidden=hidden)
    seated = [seat.user_id for seat in message.match.seated if seat.user_id]
    sockets.tell_viewers(message.match.code, seated, "chat")
