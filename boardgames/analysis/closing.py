"""When the analysis board is closed to a player."""

from functools import cache

from boardgames.matches.models import Match, Origin, Status, Visitor
from boardgames.matches.pace import Speed
from boardgames.matches.storage import statements
from games.registry import Game


def closed_by(visitor: Visitor, game: Game) -> Match | None:
    """Their rated or tournament match of this game that is going on a live clock."""
    if visitor.pk is None:
        return None
    matches: list[Match] = [row[0] for row in _playing()(visitor.pk, game.slug, Status.PLAYING)]
    serious = [match for match in matches if match.rated or match.origin == Origin.TOURNAMENT]
    return next((match for match in serious if match.pace.speed == Speed.LIVE), None)


@cache
def _playing() -> statements.Select[Match]:
    """Compiled once, as every step on the board asks."""
    own = Match.objects.filter(seats__user=0, seats__ended_at=None).filter(slug="slug")
    return statements.Select(own.filter(status=Status.PLAYING))
