"""Matches drawn small, as a spectator sees them."""

from django.utils.safestring import SafeString

from boardgames.boards import tabletop
from boardgames.matches.scene import Scene
from boardgames.tournaments.pages import wording
from boardgames.web import jinja
from games.presentation import in_one_language

MOST = 12
"""On one big screen."""


@in_one_language()
def draw(scene: Scene) -> SafeString:
    """A recap stays folded, since nobody is there to close it."""
    winners = scene.outcome.winners if scene.over else None
    table = tabletop.lay(
        scene.game, scene.position, None, scene.names, fold_recap=True, winners=winners
    )
    names = [wording.clippable(one.name, is_bot=one.is_bot_account) for one in scene.sitters]
    seats = zip(scene.sitters, names, scene.position.scores, strict=True)
    context = {"scene": scene, "table": table, "seats": seats, "lit": winners or scene.to_move}
    return jinja.draw("tournaments/small_board.jinja", context)
