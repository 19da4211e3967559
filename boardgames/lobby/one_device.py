"""A match for people who pass one device around, and so need one login."""

from boardgames.accounts.models import User
from boardgames.matches import starting
from boardgames.matches.models import Match, Origin
from boardgames.matches.starting import Rights, Terms
from games.registry import Game


def start(game: Game, host: User, terms: Terms) -> Match:
    """Of the terms, only the names, the options and the position count."""
    plain = Terms(
        len(terms.names), terms.options, listed=False, names=terms.names, position=terms.position
    )
    rights = Rights(may_give_time=False)
    return starting.start(game, {0: host}, plain, origin=Origin.ONE_DEVICE, rights=rights)
