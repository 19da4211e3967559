"""Gets a player's matches reviewed and summarised, the newest first, once they have looked.

However often they look, they have one row for each game, and `_IN_LINE` reviews waiting for it.
So players take turns, and nobody can fill the line.
"""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from boardgames.insights import window
from boardgames.insights.models import CatchUp
from boardgames.insights.summarising import summarise
from boardgames.matches.models import Match
from boardgames.reviews import asking
from boardgames.reviews.models import State
from boardgames.schedule import jobs
from games.registry import Game, all_games

_IN_LINE = 2
SUMMARIES_AT_A_TIME = 5
PAUSE = timedelta(minutes=10)
"""Before trying again, where no review has ended meanwhile."""
GIVEN_UP_AFTER = timedelta(days=7)


def ask(user_id: int, game: Game) -> None:
    if CatchUp.objects.get_or_create(user_id=user_id, slug=game.slug)[1]:
        jobs.wake(asking.LANE)


def after_review(match: Match, **_: object) -> None:
    transaction.on_commit(partial(_follow_review, match))


def _follow_review(match: Match) -> None:
    summarise(match)
    players = [seat.user_id for seat in match.seated if seat.user_id]
    CatchUp.objects.filter(user__in=players, slug=match.slug).update(due_at=timezone.now())


def serve_one(now: datetime) -> bool:
    """Whether anyone's turn was due."""
    for row in jobs.claim(CatchUp.objects.all(), now, PAUSE, limit=1):
        with jobs.isolated(f"Catching up on {row}"):
            _serve(row, now)
        return True
    return False


def _serve(row: CatchUp, now: datetime) -> None:
    stored = CatchUp.objects.filter(pk=row.pk)
    game = next((game for game in all_games() if game.slug == row.slug), None)
    if game is None or now - row.asked_at > GIVEN_UP_AFTER:
        stored.delete()
        return
    waiting = [one for one in reversed(window.latest(row.user_id, game)) if one.waits]
    if not waiting:
        stored.delete()
        return
    room = max(0, _IN_LINE - sum(one.review == State.PENDING for one in waiting))
    for one in [one for one in waiting if one.review is None][:room]:
        asking.queue_for_insights(Match.objects.get(pk=one.match_id))
    # Reviews from before there were summaries, or whose worker died just as they ended.
    summarised = 0
    for one in waiting:
        if one.review == State.DONE and summarised < SUMMARIES_AT_A_TIME:
            with jobs.isolated(f"Summarising match {one.match_id}"):
                summarise(Match.objects.get(pk=one.match_id))
                summarised += 1
    if summarised:
        stored.update(due_at=now)
