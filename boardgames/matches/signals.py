"""How higher apps hear of a match. Each is sent inside a transaction, with the locked `match`."""

from django.dispatch import Signal

match_started = Signal()
match_finished = Signal()
"""Once for each match, in a transaction of its own, while the last board is on its way."""
players_invited = Signal()
"""A table was opened for `match.invited`: a challenge or a rematch."""
bots_to_move = Signal()
"""With `seats`, whose bots now face a decision."""
result_changed = Signal()
"""A finished match was annulled, or its result was put back: see `match.annulled`."""
