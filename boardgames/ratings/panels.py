from boardgames.web.panels import Panels

beside_the_ratings: Panels[None] = Panels()
