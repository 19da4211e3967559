"""Hands a guest's messages to the account that they logged in to."""

from typing import Any

from boardgames.accounts.models import User
from boardgames.web.transactions import in_batches


def hand_over_messages(guest: User, account: User, **kwargs: Any) -> None:
    said = guest.chat_messages.all()
    in_batches(said, lambda keys: said.filter(pk__in=keys).update(author=account))
