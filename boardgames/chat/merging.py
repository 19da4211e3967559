"""Hands a guest's messages to the account that they logged in to."""

from typing import Any

from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.accounts.signals import guest_merged


@receiver(guest_merged)
def hand_over_messages(guest: User, account: User, **kwargs: Any) -> None:
    guest.chat_messages.update(author=account)
