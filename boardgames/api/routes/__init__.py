"""Each route calls the action that its page calls. Its return type is its documented answer."""

from boardgames.api.routes import matches, players, tables
from boardgames.api.stream import route as stream

ROUTERS = [matches.router, stream.router, tables.router, players.router]
