"""How higher apps hear of what is said."""

from django.dispatch import Signal

message_sent = Signal()
"""Sent with `message`, inside the transaction that stores it.

Not isolated: a message that moderation's watch failed to read must not be stored.
"""
