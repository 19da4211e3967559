"""Signals whose receivers cannot harm the sender, or each other."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from django.dispatch import Signal

from boardgames.web.transactions import contained, is_deadlock

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class IsolatedSignal(Signal):
    def __init__(self) -> None:
        super().__init__()
        self._vital: list[Callable[..., Any]] = []

    def vital(self, receiver: Callable[P, T]) -> Callable[P, T]:
        """Connect a receiver without which the sender's change must not be stored."""
        self._vital.append(receiver)
        return receiver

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
        """A receiver that raises is undone and logged, unless it is vital."""
        answers = [(call, call(signal=self, sender=sender, **named)) for call in self._vital]
        for name, call in self.calls(sender).items():
            try:
                with contained():
                    answers.append((call, call(**named)))
            except Exception as error:
                if is_deadlock(error):
                    raise  # The whole action is tried again.
                logger.exception("The receiver %s failed", name)
        return answers
