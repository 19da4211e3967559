"""How higher apps hear of a match. Each is sent inside the change's transaction, with `match`."""

from django.dispatch import Signal

match_started = Signal()
match_finished = Signal()
"""Sent once for each match, when its seats hold their ranks."""
players_invited = Signal()
"""A table was opened for `match.invited`: a challenge or a rematch."""
bots_to_move = Signal()
"""With `seats`, whose bots now face a decision."""
result_changed = Signal()
"""A finished match was annulled, or its result was put back: see `match.annulled`."""
