from boardgames.matches.models import Match
from boardgames.web.panels import Panels

side = Panels[Match]()
"""The side column of a match's page. It is outside the board, so a move does not redraw it."""
