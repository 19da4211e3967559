"""When the analysis board is closed to a player."""

from django.db.models import Q

from boardgames.matches.models import Match, Origin, Status, Visitor
from boardgames.matches.pace import Speed
from games.registry import Game


def closed_by(visitor: Visitor, game: Game) -> Match | None:
    """Their rated or tournament match of this game that is going on a live clock."""
    if visitor.pk is None:
        return None
    playing = Match.objects.filter(status=Status.PLAYING, slug=game.slug, seats__user=visitor.pk)
    serious = playing.filter(Q(rated=True) | Q(origin=Origin.TOURNAMENT)).only("code", "pace_text")
    return next((match for match in serious if match.pace.speed == Speed.LIVE), None)
