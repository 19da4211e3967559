"""Which matches are rated, and what their results do, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from datetime import datetime
from itertools import permutations
from statistics import fmean
from typing import Any

from django.utils import timezone
from openskill.models import PlackettLuce

from boardgames.matches.changing import publish
from boardgames.matches.models import Match, Seat
from boardgames.matches.signals import match_started
from boardgames.ratings.models import START_SIGMA, Change, Rating, points_of

MODEL = PlackettLuce()
LEAST_SIGMA = 0.5


@match_started.vital
def note_ratings(match: Match, **kwargs: Any) -> None:
    for seat in match.seated if match.rated else ():
        assert seat.user_id is not None
        rating = Rating.objects.of(seat.user_id, match.slug)
        seat.rating, seat.provisional = rating.points, rating.provisional
        seat.save(update_fields=["rating", "provisional"])


def follow(match: Match) -> None:
    """Make the ratings agree with a finished match as it now stands."""
    if not match.rated:
        return
    if match.annulled or Change.with_annulled.filter(seat__in=match.seated).exists():
        take_back_or_restore(match)
        publish(match)
    else:
        rate(match)


def rate(match: Match, **kwargs: Any) -> None:
    if not (match.outcome and match.outcome.rated):
        return
    seats = match.seated
    ratings = _locked_ratings(match)
    counted = match.outcome.counts_for
    outcome = after_ranking(ratings, [seat.rank or 0 for seat in seats])
    now = timezone.now()  # Not the ending's: a result that is put back may count only now.
    for seat, rating, after in zip(seats, ratings, outcome, strict=True):
        if seat.number in counted:
            apply(seat, rating, *after, at=now).save()
            seat.save(update_fields=["rating", "rating_change"])
            rating.save()
    publish(match)


def _after(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[tuple[float, float]]:
    """Each player's new mu and sigma."""
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    return [(new.mu, new.sigma) for [new] in MODEL.rate(teams, ranks=list(map(float, ranks)))]


def after_ranking(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[tuple[float, float]]:
    """The mean over all ways to break ties: the model's own can give a loser a winner's gain."""
    seats = range(len(ranks))
    outcomes = [
        _after(ratings, [order.index(seat) for seat in seats])
        for order in permutations(seats)
        if [ranks[seat] for seat in order] == sorted(ranks)
    ]
    return [
        (fmean(mu for mu, _ in results), fmean(sigma for _, sigma in results))
        for results in zip(*outcomes, strict=True)
    ]


def take_back_or_restore(match: Match, **kwargs: Any) -> None:
    """Later results stand as they were counted."""
    if not match.rated:
        return
    sign = -1 if match.annulled else 1
    for seat, rating in zip(match.seated, _locked_ratings(match), strict=True):
        if change := Change.with_annulled.filter(seat=seat, annulled=not match.annulled).first():
            change.annulled = match.annulled
            change.save()
            rating.mu += sign * change.mu
            rating.sigma = min(START_SIGMA, max(LEAST_SIGMA, rating.sigma + sign * change.sigma))
            rating.points = points_of(rating.mu)
            rating.matches += sign
            rating.save()
            counted = change.points_after - (seat.rating or 0)
            seat.rating_change = None if match.annulled else counted
            seat.save(update_fields=["rating_change"])


def _locked_ratings(match: Match) -> list[Rating]:
    """By seat, but locked by rising key."""
    players = [seat.user_id or 0 for seat in match.seated]
    rows = Rating.objects.select_for_update()
    ratings = {p: rows.get_or_create(user_id=p, slug=match.slug)[0] for p in sorted(players)}
    return [ratings[player] for player in players]


def apply(seat: Seat, rating: Rating, mu: float, sigma: float, *, at: datetime) -> Change:
    """The caller saves the seat, the rating and the change."""
    points = points_of(mu)
    change = Change(
        rating=rating,
        seat=seat,
        mu=mu - rating.mu,
        sigma=sigma - rating.sigma,
        points_after=points,
        at=at,
    )
    seat.rating, seat.rating_change = rating.points, points - rating.points
    rating.mu, rating.sigma, rating.points = mu, sigma, points
    rating.matches += 1
    rating.played_at = at
    return change
