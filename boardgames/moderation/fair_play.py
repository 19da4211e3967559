"""Signs of outside help: how often a player finds the perfect move, and what they analysed."""

from dataclasses import dataclass

from django.db.models import Count, F, Max, Min, Q, QuerySet

from boardgames.accounts.models import User
from boardgames.matches.models import Match, Origin, Status
from boardgames.reviews import asking
from boardgames.reviews.models import Judgement
from boardgames.web.paging import Excerpt
from games.registry import Game, get_game

OWN_MATCHES = 30
USUAL_MATCHES = 500
ASKED_FOR = 5
ENOUGH_MOVES = 50
_ANALYSED_SHOWN = 20


@dataclass(frozen=True)
class Share:
    perfect: int
    moves: int

    @property
    def percent(self) -> int:
        return round(100 * self.perfect / self.moves) if self.moves else 0

    @property
    def is_thin(self) -> bool:
        return self.moves < ENOUGH_MOVES


@dataclass(frozen=True)
class Comparison:
    game: Game
    own: Share
    usual: Share


def _between_people() -> QuerySet[Match]:
    """A match with bots may have had hints, and a set position may fairly have been studied."""
    over = Match.objects.filter(status=Status.OVER).exclude(seats__bot_level__gte=0)
    dealt = over.filter(start_position="").exclude(origin=Origin.ONE_DEVICE)
    return dealt.order_by("-ended_at", "-pk")


def ask_for_reviews(player: User, reported: Match | None) -> None:
    latest = _between_people().filter(seats__user=player)[:ASKED_FOR]
    for match in {*latest, *([reported] if reported else [])}:
        if asking.reviewable(match):
            asking.ask_for(match)


def compare(player: User) -> list[Comparison]:
    """One for each game in which a judged move of the player's could have lost a won position."""
    latest = list(_between_people().filter(seats__user=player)[:OWN_MATCHES])
    own = Q(review__match__seats__user=player, review__match__seats__number=F("seat"))
    comparisons = []
    for slug in sorted({match.slug for match in latest}):
        share = _share(own & Q(review__match__in=[m for m in latest if m.slug == slug]))
        if share.moves:
            others = _between_people().filter(slug=slug, review__isnull=False)
            sample = others.exclude(seats__user=player).values("pk")[:USUAL_MATCHES]
            usual = _share(Q(review__match__in=sample))
            comparisons.append(Comparison(get_game(slug), share, usual))
    return comparisons


def analysed(player: User) -> Excerpt:
    """Their matches of which they analysed a position before the end, with how often and when.

    What rests on their hand waits for the end. Otherwise, sending them a link would test a guess.
    """
    shown = Q(looks__user=player) & (Q(looks__public=True) | ~Q(status=Status.PLAYING))
    matches = Match.objects.filter(shown).annotate(
        positions=Count("looks"),
        on_their_move=Count("looks", filter=Q(looks__to_move=True)),
        first_look=Min("looks__at"),
        last_look=Max("looks__at"),
    )
    return Excerpt(matches.with_players().order_by("-last_look", "-pk"), _ANALYSED_SHOWN)


def _share(which: Q) -> Share:
    tests = Judgement.objects.tests().filter(which)
    return Share(**tests.aggregate(moves=Count("pk"), perfect=Count("pk", filter=Q(after=1))))
