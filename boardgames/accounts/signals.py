"""How higher apps hear of a change of player."""

from boardgames.web.signals import IsolatedSignal

guest_merged = IsolatedSignal()
"""Sent in a transaction, with `guest` and `account`. All else is handed over by then."""

renamed = IsolatedSignal()
"""Sent in a transaction, with `player` and the `former` name, when staff have chosen a new one."""

password_set_by_staff = IsolatedSignal()
"""Sent with `player`."""

guest_arrived = IsolatedSignal()
"""Sent with `request` and `user`, once a new guest is signed in."""
