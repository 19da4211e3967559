"""Who has a table's chat, and which of its messages they see."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from boardgames.accounts.models import Block, Policy, User
from boardgames.chat.models import Message
from boardgames.matches.models import Match, Visitor

OPEN_AFTER = timedelta(days=1)


def has_chat(match: Match, visitor: Visitor) -> bool:
    against_bots = match.started_at is not None and match.is_practice
    return bool(Policy.current().chat_allowed and match.seat_of(visitor) and not against_bots)


def is_closed(match: Match) -> bool:
    return match.ended_at is not None and timezone.now() - match.ended_at > OPEN_AFTER


def seen_by(reader: User, match: Match) -> QuerySet[Message]:
    if reader.chat_off or not has_chat(match, reader):
        return Message.objects.none()
    # Whoever is blocked keeps what was said to them before. Otherwise the block would show, and
    # anyone could put their own words out of reach of a report.
    blocks = Block.objects.filter(
        Q(blocker=reader, blocked=OuterRef("author"))
        | Q(blocker=OuterRef("author"), blocked=reader, created_at__lte=OuterRef("created_at"))
    )
    messages = match.messages.filter(~Exists(blocks), hidden=False)
    return messages.exclude(phrase="") if reader.is_guest else messages
