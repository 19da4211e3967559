"""How higher apps hear of a match. Each is sent inside a transaction, with the locked `match`."""

from boardgames.web.signals import IsolatedSignal

match_started = IsolatedSignal()
match_finished = IsolatedSignal()
"""Once for each match, after its ending is stored. A receiver that raises is called again later."""
players_invited = IsolatedSignal()
"""A table was opened for `match.invited`: a challenge or a rematch."""
bots_to_move = IsolatedSignal()
"""With `seats`, whose bots now face a decision."""
result_changed = IsolatedSignal()
"""A finished match was annulled, or its result was put back: see `match.annulled`."""
remark_made = IsolatedSignal()
"""With the `remark`: a player gave time, or had their say on cancelling."""
