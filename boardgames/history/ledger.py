"""Keeps entries and tallies in step with the matches."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.accounts.signals import guest_merged
from boardgames.history.models import ANYONE, BOTS, Entry, Tally
from boardgames.matches.models import Match, Result, Seat
from boardgames.matches.signals import match_finished, result_changed

KEY = ("user_id", "against", "slug")
COUNTS = ("wins", "shared", "losses", "streak", "best_streak")


@receiver(match_finished)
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


@receiver(result_changed)
def correct(match: Match, **kwargs: Any) -> None:
    refresh(match)


@receiver(guest_merged)
def hand_over_history(guest: User, **kwargs: Any) -> None:
    """The matches app is installed earlier, and so has handed over the seats by now."""
    played = Entry.objects.filter(user=guest, against=ANYONE).values("match")
    refresh(*Match.objects.filter(pk__in=played))


def recount(user_id: int, slug: str) -> None:
    """Count from the start, since a result cannot be subtracted from a streak."""
    stored = Tally.objects.select_for_update().filter(user=user_id, slug=slug).order_by(*KEY)
    tallies = {tally.against: _blank(user_id, tally.against, slug) for tally in stored}
    entries = Entry.objects.filter(user=user_id, slug=slug).exclude(counts_as=Result.NONE)
    for against, result in entries.order_by("ended_at", "pk").values_list("against", "counts_as"):
        if against not in tallies:
            tallies[against] = _blank(user_id, against, slug)
        tallies[against].add(result)
    _store(tallies.values())


def entries_of(match: Match) -> Iterator[Entry]:
    if match.ended_at is None:
        return
    speed = match.pace.speed
    for seat in match.seated:
        if seat.user_id is None:
            continue
        for against, counts_as in _standings(match, seat).items():
            yield Entry(
                user_id=seat.user_id,
                against=against,
                match_id=match.pk,
                ended_at=match.ended_at,
                slug=match.slug,
                result=seat.result,
                rated=match.rated,
                speed=speed,
                listed=match.listed,
                counts_as=counts_as,
            )


def _standings(match: Match, seat: Seat) -> dict[int, str]:
    """With a bot at the table the result is counted apart, so that nobody farms a streak."""
    standings = (
        {ANYONE: Result.NONE, BOTS: seat.result} if match.has_bots else {ANYONE: seat.result}
    )
    for other in match.seated:
        if other.user_id and other is not seat:
            standings[other.user_id] = _between(seat, other)
    return standings


def _between(seat: Seat, other: Seat) -> Result:
    if seat.rank is None or other.rank is None:
        return Result.NONE
    if seat.rank == other.rank:
        return Result.SHARED
    return Result.WIN if seat.rank < other.rank else Result.LOSS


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
