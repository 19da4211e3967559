"""How a player stands at each game, read from tallies so that a long history costs no more."""

from dataclasses import dataclass

from boardgames.accounts import blocks
from boardgames.accounts.models import User
from boardgames.history.chart import Chart, chart_of
from boardgames.history.models import ANYONE, BOTS, Tally
from boardgames.history.results import Results
from boardgames.matches import presence
from boardgames.matches.models import Match, MatchQuerySet, Status, Visitor
from boardgames.ratings.models import Rating
from games.registry import Game, all_games


@dataclass(frozen=True)
class Standing:
    game: Game
    rating: str
    """Empty before the first rated match."""
    provisional: bool
    chart: Chart | None
    people: Tally | None
    bots: Tally | None

    @property
    def bar(self) -> list[tuple[str, str, str]]:
        tally = self.people
        return Results(tally.wins, tally.shared, tally.losses).bar if tally else []


def standings_of(player: User) -> list[Standing]:
    """For the games that they have played."""
    stored = Tally.objects.filter(user=player, against__in=[ANYONE, BOTS])
    tallies = {(tally.slug, tally.against): tally for tally in stored if tally.matches}
    ratings = {rating.slug: rating for rating in Rating.objects.filter(user=player, matches__gt=0)}
    standings = []
    for game in all_games():
        rating = ratings.get(game.slug)
        people, bots = tallies.get((game.slug, ANYONE)), tallies.get((game.slug, BOTS))
        if rating:
            chart = chart_of(rating)
            standings.append(Standing(game, str(rating), rating.provisional, chart, people, bots))
        elif people or bots:
            standings.append(Standing(game, "", False, None, people, bots))
    return standings


def record_against(visitor: Visitor, player: User) -> list[tuple[Game, Tally]]:
    """From the visitor's side."""
    if visitor.pk in (None, player.pk):
        return []
    stored = Tally.objects.filter(user=visitor.pk, against=player.pk)
    tallies = {tally.slug: tally for tally in stored if tally.matches}
    return [(game, tallies[game.slug]) for game in all_games() if game.slug in tallies]


def is_seen_online(player: User, visitor: Visitor) -> bool:
    if player == visitor:
        return True
    here = presence.since().filter(user=player).exists()
    return here and not blocks.parted(visitor.pk, [player.pk])


def in_play(player: User, visitor: Visitor) -> MatchQuerySet:
    """Those of the player's matches that the visitor may find, the newest first."""
    # From the seats, or SQLite may start from every match in play.
    seated = player.seats.filter(ended_at=None).values("match")
    matches = Match.objects.filter(pk__in=seated, status=Status.PLAYING).order_by("-pk")
    return matches if player == visitor else matches.filter(listed=True)
