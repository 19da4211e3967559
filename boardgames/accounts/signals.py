"""How higher apps hear of a change of player."""

from django.dispatch import Signal

guest_merged = Signal()
"""Sent in a transaction, with `guest` and `account`. Hand over whatever the guest has."""
