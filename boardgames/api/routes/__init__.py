"""Each route calls the action that its page calls. Its return type is its documented answer."""

from boardgames.api.routes import matches, players, tables

ROUTERS = [matches.router, tables.router, players.router]
