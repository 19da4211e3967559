"""Hands a guest's messages to the account that they logged in to."""

from typing import Any

from boardgames.accounts.models import User
from boardgames.chat.models import Delivery
from boardgames.web.transactions import in_batches


def hand_over_messages(guest: User, account: User, **kwargs: Any) -> None:
    said = guest.chat_messages.all()
    in_batches(said, lambda keys: said.filter(pk__in=keys).update(author=account))


def hand_over_deliveries(guest: User, account: User, **kwargs: Any) -> None:
    """At a table where the account sat too, what it was shown itself holds."""
    own = Delivery.objects.filter(reader=account).values("message")
    rows = Delivery.objects.filter(reader=guest).exclude(message__in=own)
    rows = rows.exclude(message__match__in=account.seats.values("match"))
    in_batches(rows, lambda keys: Delivery.objects.filter(pk__in=keys).update(reader=account))
