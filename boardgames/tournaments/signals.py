"""How higher apps hear of what a tournament shows."""

from django.dispatch import Signal

name_shown = Signal()
"""Sent with `tournament`, a `name` that it now shows, and the `author` who chose that name.

It comes inside the transaction that stores it, where the author may be locked.
"""
