"""Signals whose receivers cannot harm the sender, or each other."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from django.db import transaction
from django.dispatch import Signal

from boardgames.web.transactions import is_deadlock

logger = logging.getLogger(__name__)


class IsolatedSignal(Signal):
    def calls(self, sender: Any) -> dict[str, Callable[..., Any]]:
        """Each receiver, by a name that is the same in every process."""
        # Private, but `send_robust` has no savepoint for each receiver. Without this,
        # test_a_receiver_that_breaks_the_transaction_harms_nothing_else fails.
        plain, asynchronous = self._live_receivers(sender)
        calls: dict[str, Callable[..., Any]] = {}
        for receiver in [*plain, *asynchronous]:
            named = receiver if hasattr(receiver, "__qualname__") else type(receiver)
            name = f"{named.__module__}.{named.__qualname__}"[-150:]
            call = async_to_sync(receiver) if receiver in asynchronous else receiver
            unique = f"{name} {len(calls)}" if name in calls else name
            calls[unique] = partial(call, signal=self, sender=sender)
        return calls

    def send(self, sender: Any, **named: Any) -> list[tuple[Any, Any]]:
        """A receiver that raises is undone and logged."""
        answers = []
        for name, call in self.calls(sender).items():
            try:
                with transaction.atomic():
                    answers.append((call, call(**named)))
            except Exception as error:
                if is_deadlock(error):
                    raise  # The whole action is tried again.
                logger.exception("The receiver %s failed", name)
        return answers
