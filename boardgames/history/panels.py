from boardgames.accounts.models import User
from boardgames.web.panels import Panels

profile = Panels[User]()
"""On a player's page, between their totals and their matches."""
