"""Each route calls the action that its page calls. Its return type is its documented answer."""

from boardgames.api.routes import games, history, matches, players, reviews, tables, tournaments
from boardgames.api.stream import route as stream

ROUTERS = [
    *(matches.router, stream.router, tables.router, players.router),
    *(history.router, reviews.router, tournaments.router, games.router),
]
