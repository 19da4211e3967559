"""Keeps entries and tallies in step with the matches."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Q

from boardgames.history.models import ANYONE, BOTS, Entry, Tally
from boardgames.matches.models import Match, Seat
from boardgames.matches.outcome import Outcome, Result

KEY = ("user_id", "against", "slug")
COUNTS = ("wins", "shared", "losses", "streak", "best_streak")


def follow(match: Match) -> None:
    """Add to the tallies. For a match that comes again or out of order, count them anew."""
    players = [seat.user_id for seat in match.seated if seat.user_id]
    since = Entry.objects.filter(user__in=players, against=ANYONE, ended_at__gte=match.ended_at)
    if any(seat.shut_out for seat in match.seated) or since.filter(slug=match.slug).exists():
        refresh(match)
    else:
        enter(match)


def enter(match: Match, **kwargs: Any) -> None:
    """Four queries, however many played."""
    entries = Entry.objects.bulk_create(entries_of(match))
    results = {
        (entry.user_id, entry.against, entry.slug): entry.counts_as
        for entry in entries
        if entry.counts_as != Result.NONE
    }
    if not results:
        return
    # Made and locked in one order, so that two endings neither deadlock nor lose a count.
    keys = [dict(zip(KEY, key, strict=True)) for key in sorted(results)]
    Tally.objects.bulk_create([Tally(**key) for key in keys], ignore_conflicts=True)
    wanted = reduce(or_, (Q(**key) for key in keys))
    tallies = list(Tally.objects.select_for_update().filter(wanted).order_by(*KEY))
    for tally in tallies:
        tally.add(results[tally.user_id, tally.against, tally.slug])
    _store(tallies)


def refresh(*matches: Match) -> None:
    """Bring the history up to date with finished matches whose stored seats have changed."""
    with transaction.atomic():
        touched: set[tuple[int, str]] = set()
        for match in matches:
            old = Entry.objects.filter(match=match)
            touched.update(old.values_list("user", "slug"))
            old.delete()
            stored = Match.objects.get(pk=match.pk)
            gone = {seat.user_id for seat in stored.seated if seat.user and seat.user.deleted_at}
            new = Entry.objects.bulk_create(e for e in entries_of(stored) if e.user_id not in gone)
            touched.update((entry.user_id, entry.slug) for entry in new)
        for user_id, slug in sorted(touched):
            recount(user_id, slug)


def recount(user_id: int, slug: str) -> None:
    recount_where(Q(user=user_id, slug=slug))


def recount_where(which: Q) -> None:
    """Count tallies from the start, since a result cannot be subtracted from a streak.

    `which` may name the user, the game and the opponent.
    """
    stored = Tally.objects.select_for_update().filter(which).order_by(*KEY)
    tallies = {key: _blank(*key) for key in stored.values_list(*KEY)}
    entries = Entry.objects.filter(which).exclude(counts_as=Result.NONE)
    for *key, result in entries.order_by("ended_at", "match_id").values_list(*KEY, "counts_as"):
        if tuple(key) not in tallies:
            tallies[tuple(key)] = _blank(*key)
        tallies[tuple(key)].add(result)
    _store(tallies.values())


def entries_of(match: Match) -> Iterator[Entry]:
    outcome = match.outcome
    if outcome is None or match.ended_at is None:
        return
    speed = match.pace.speed
    for seat in match.seated:
        if seat.user_id is None:
            continue
        for against, counts_as in _standings(match, outcome, seat).items():
            yield Entry(
                user_id=seat.user_id,
                against=against,
                match_id=match.pk,
                ended_at=match.ended_at,
                slug=match.slug,
                result=outcome.counts_as(seat.number),
                rated=outcome.rated,
                speed=speed,
                listed=match.listed,
                counts_as=counts_as,
                rating_change=seat.rating_change,
            )


def copy_rating_changes(match: Match) -> None:
    """Ratings can follow an ending later than history does."""
    for seat in match.seated if match.rated else ():
        own = Entry.objects.filter(match=match, user=seat.user_id)
        own.update(rating_change=seat.rating_change)


def _standings(match: Match, outcome: Outcome, seat: Seat) -> dict[int, str]:
    """With a bot at the table the result is counted apart, so that nobody farms a streak."""
    result = outcome.counts_as(seat.number)
    standings = {ANYONE: Result.NONE, BOTS: result} if match.has_bots else {ANYONE: result}
    for other in match.seated:
        if other.user_id and other is not seat:
            standings[other.user_id] = outcome.between(seat.number, other.number)
    return standings


def _blank(user_id: int, against: int, slug: str) -> Tally:
    return Tally(user_id=user_id, against=against, slug=slug)


def _store(tallies: Iterable[Tally]) -> None:
    """An upsert by the natural key, which Django builds far faster than `bulk_update`'s cases."""
    Tally.objects.bulk_create(
        [Tally(**{name: getattr(tally, name) for name in KEY + COUNTS}) for tally in tallies],
        update_conflicts=True,
        unique_fields=KEY,
        update_fields=COUNTS,
    )
