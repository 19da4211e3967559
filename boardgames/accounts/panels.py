from boardgames.accounts.models import User
from boardgames.web.panels import Panels

home = Panels[User]()
"""On the account page of a person who is no guest."""
