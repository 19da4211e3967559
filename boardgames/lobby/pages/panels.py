from boardgames.web.panels import Panels

front = Panels[None]()
"""On the front page, below the games. It is drawn again whenever the page catches up."""
