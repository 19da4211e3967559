"""Stores sample players and their finished matches in bulk, with ratings and histories."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import accumulate, count
from random import Random

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.history import ledger
from boardgames.history.models import Entry
from boardgames.history.samples import pool
from boardgames.matches.clock import Clock
from boardgames.matches.models import Event, Match, Seat
from boardgames.matches.pace import presets
from boardgames.ratings.models import Change, Rating
from boardgames.ratings.rating import after_ranking, apply
from games.registry import all_games

BATCH = 1000
SPAN = timedelta(days=365)
LENGTH = timedelta(minutes=10)
RATED, LISTED = 0.7, 0.9


def new_players(wanted: int) -> list[User]:
    """Nobody can log in as one: they have no password."""
    players: list[User] = []
    numbers = count(1)
    while len(players) < wanted:
        with suppress(ValidationError):  # The name is taken.
            players.append(User.objects.create_user(f"sample-{next(numbers)}"))
    return players


class Filler:
    def __init__(self, players: list[User], pool_size: int, seed: int) -> None:
        self.random = Random(seed)
        self.players = players
        # As on a real site, a few play much more than the rest.
        self.keenness = list(accumulate(place**-0.5 for place in range(1, len(players) + 1)))
        self.skill = {player.pk: self.random.gauss(0, 0.5) for player in players}
        games = all_games()
        self.paces = {game.slug: presets(game) for game in games}
        self.pool = [pool.play(games[n % len(games)], self.random) for n in range(pool_size)]
        self.originals: dict[int, int] = {}
        """For each match of the pool, the first stored match that holds its events."""
        self.ratings: dict[tuple[int, str], Rating] = {}

    def fill(self, total: int) -> Iterator[int]:
        """Yields the size of each batch as it is stored, the oldest first."""
        start = timezone.now() - SPAN
        for done in range(0, total, BATCH):
            numbers = range(done + 1, min(done + BATCH, total) + 1)
            with transaction.atomic():
                self._store([start + SPAN * (number / total) for number in numbers])
            yield len(numbers)

    def settle(self) -> None:
        with transaction.atomic():
            for rating in self.ratings.values():
                rating.save()
            for player in self.players:
                for slug in self.paces:
                    ledger.recount(player.pk, slug)

    def _store(self, endings: list[datetime]) -> None:
        picks = self.random.choices(range(len(self.pool)), k=len(endings))
        matches = [self._match(self.pool[n], at) for n, at in zip(picks, endings, strict=True)]
        changes = [change for match in matches if match.rated for change in self._rate(match)]
        Match.objects.bulk_create(matches)
        Seat.objects.bulk_create(seat for match in matches for seat in match.seated)
        Change.objects.bulk_create(changes)
        Entry.objects.bulk_create(entry for match in matches for entry in ledger.entries_of(match))
        copies = defaultdict(list)
        for pick, match in zip(picks, matches, strict=True):
            if self.originals.setdefault(pick, match.pk) == match.pk:
                Event.objects.bulk_create(self.pool[pick].events(match))
            else:
                copies[self.originals[pick]].append(match.pk)
        for original, match_ids in copies.items():
            _copy_events(original, match_ids)

    def _match(self, played: pool.Played, ended_at: datetime) -> Match:
        table: dict[int, float] = {}
        while len(table) < len(played.seat_fields):
            [player] = self.random.choices(self.players, cum_weights=self.keenness)
            table[player.pk] = self.random.gauss(self.skill[player.pk], 1)
        pace = self.random.choice(self.paces[played.match_fields["slug"]])
        match = Match(
            **played.match_fields,
            host_id=next(iter(table)),
            pace_text=str(pace),
            rated=self.random.random() < RATED,
            listed=self.random.random() < LISTED,
            created_at=ended_at - LENGTH,
            started_at=ended_at - LENGTH,
            changed_at=ended_at,
            ended_at=ended_at,
        )
        match.started_rated = match.rated
        match.clock = Clock.set(pace, match.seat_count)
        # Whoever is in the best form takes the seat that won.
        by_form = sorted(table, key=table.__getitem__, reverse=True)
        by_rank = sorted(played.seat_fields, key=lambda fields: fields["rank"])
        seats = [
            Seat(**fields, match=match, user_id=user_id, ended_at=ended_at)
            for fields, user_id in zip(by_rank, by_form, strict=True)
        ]
        match.seated = sorted(seats, key=lambda seat: seat.number)
        return match

    def _rate(self, match: Match) -> Iterator[Change]:
        ratings = [self._rating(seat.user_id or 0, match.slug) for seat in match.seated]
        outcome = after_ranking(ratings, [seat.rank or 0 for seat in match.seated])
        for seat, rating, after in zip(match.seated, ratings, outcome, strict=True):
            seat.provisional = rating.provisional
            yield apply(seat, rating, *after, at=match.changed_at)

    def _rating(self, user_id: int, slug: str) -> Rating:
        if (user_id, slug) not in self.ratings:
            self.ratings[user_id, slug] = Rating.objects.create(user_id=user_id, slug=slug)
        return self.ratings[user_id, slug]


def _copy_events(original: int, match_ids: list[int]) -> None:
    """Inside the database: events are nearly all of the rows, and the ORM would build each."""
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {Event._meta.db_table} (match_id, number, seat, text, notes, created_at)"
            " SELECT m.id, e.number, e.seat, e.text, e.notes, m.ended_at"
            f" FROM {Match._meta.db_table} m, {Event._meta.db_table} e"
            " WHERE m.id = %s AND e.match_id = %s",
            [(match_id, original) for match_id in match_ids],
        )
