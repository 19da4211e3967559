"""Whom each game's bot is measured against: one module for each game, named by its slug.

`RIVALS` maps a name to a player, a function of `(view, moves, random)` that returns a move.
`TRIALS` lists `(level, rival, seats, target)`: the bot at that level should win the target share
of matches against that rival in all other seats. A rival is one of `RIVALS`, or "level 1" to
"level 4".
"""
