"""How higher apps hear of what is said."""

from boardgames.web.signals import IsolatedSignal

message_sent = IsolatedSignal()
"""Sent with `message`, inside the transaction that stores it."""
