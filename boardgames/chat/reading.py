"""Who has a table's or a room's chat, and which of its messages they see."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from boardgames.accounts import blocks
from boardgames.accounts.models import Block, Policy, User
from boardgames.chat import rooms
from boardgames.chat.models import Delivery, Message
from boardgames.chat.rooms import Room
from boardgames.matches.models import Match, Seat, Visitor

OPEN_AFTER = timedelta(days=1)


def has_chat(match: Match | Room, visitor: Visitor) -> bool:
    if isinstance(match, Room):
        is_on = Policy.current().chat_allowed and not match.is_switched_off
        return is_on and isinstance(visitor, User) and match.admits(visitor)
    against_bots = match.started_at is not None and match.is_practice
    return bool(Policy.current().chat_allowed and match.seat_of(visitor) and not against_bots)


def is_closed(match: Match | Room) -> bool:
    return match.ended_at is not None and timezone.now() - match.ended_at > OPEN_AFTER


def seen_by(reader: User, match: Match | Room) -> QuerySet[Message]:
    """What its chat shows them now."""
    if reader.chat_off or not has_chat(match, reader):
        return Message.objects.none()
    # Whoever is blocked keeps what was said to them before, or the block would show.
    blocked = Block.objects.filter(blocker=reader, blocked=OuterRef("author"))
    said = Message.objects.filter(room=match.key) if isinstance(match, Room) else match.messages
    return _reaching(reader, said.filter(~Exists(blocked), hidden=False))


def ever_shown_to(reader: User) -> QuerySet[Message]:
    """What they can report. No later block, switch or closed table takes anything from it."""
    at_own_tables = Q(match__in=reader.seats.values("match"))
    at_tables_left = Q(pk__in=Delivery.objects.filter(reader=reader, shown=True).values("message"))
    in_rooms = Q(room__in=rooms.keys_of(reader))
    return _reaching(reader, Message.objects.filter(at_own_tables | at_tables_left | in_rooms))


def _reaching(reader: User, messages: QuerySet[Message]) -> QuerySet[Message]:
    withheld = Delivery.objects.filter(message=OuterRef("pk"), reader=reader, shown=False)
    messages = messages.filter(~Exists(withheld))
    return messages.exclude(phrase="") if reader.is_guest else messages


def note_withheld(message: Message) -> None:
    """What is kept from a guest or by a block stays so after they sign up, or the block ends."""
    assert message.match is not None
    parted = blocks.parted_from(message.author_id)
    Delivery.objects.bulk_create(
        Delivery(message=message, reader=seat.user, shown=False)
        for seat in message.match.seated
        if seat.user and (seat.user_id in parted or (seat.user.is_guest and not message.phrase))
    )


def note_withheld_in_room(message: Message, room: Room) -> None:
    """Whoever comes later reads what was said, so a block counts for those who are yet to come."""
    readers = blocks.parted_from(message.author_id).union(room.shut_out())
    Delivery.objects.bulk_create(
        Delivery(message=message, reader_id=reader, shown=False) for reader in readers
    )


@receiver(pre_delete, sender=Seat)
def _note_shown(instance: Seat, origin: object, **kwargs: Any) -> None:
    """Leaving a table, or its cancelling, deletes the seat."""
    goes_with_its_match = getattr(origin, "model", type(origin)) is not Seat
    if instance.user and not goes_with_its_match:
        shown = _reaching(instance.user, Message.objects.filter(match=instance.match_id))
        rows = [Delivery(message=one, reader=instance.user, shown=True) for one in shown.only("pk")]
        Delivery.objects.bulk_create(rows, ignore_conflicts=True)
