"""Who is connected, and where. Each process counts its own sockets, and stores them in batches."""

import json
from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches.models import Presence, Seat
from boardgames.realtime import broadcast

LOBBY, ELSEWHERE = "lobby", "elsewhere"
"""The two places that are not a match's code. Every page of a player is at some place."""
STREAM = "stream"
"""A program's stream is here, and at each match that it follows."""
LEASE = timedelta(seconds=30)
"""How long the sockets of a process that was killed still count."""
RENEWAL = timedelta(seconds=10)
BATCH = 500

Visit = tuple[int, str]


class Register:
    def __init__(self) -> None:
        self.sockets: Counter[Visit] = Counter()
        self.stored: dict[Visit, int] = {}
        self.renewed_at: datetime | None = None
        self.entered: set[str] = set()
        """Where a socket has opened lately. Its player may have been there before, with no seat."""

    def arrive(self, user_id: int, place: str) -> None:
        self.sockets[user_id, place] += 1
        self.entered.add(place)

    def depart(self, user_id: int, place: str) -> None:
        self.sockets[user_id, place] -= 1
        if not self.sockets[user_id, place]:
            del self.sockets[user_id, place]

    def store(self, now: datetime) -> None:
        entered = {self.entered.pop() for _ in range(len(self.entered))}
        here = set(self.sockets.copy())
        arrived, left = here - self.stored.keys(), self.stored.keys() - here
        stayed = {visit: row for visit, row in self.stored.items() if visit in here}
        if self.renewed_at is None or abs(now - self.renewed_at) >= RENEWAL:
            _set_until(list(stayed.values()), now + LEASE)
            self.renewed_at = now
        if not (entered or arrived or left):
            return
        with transaction.atomic():
            _set_until([self.stored[visit] for visit in left], now)
            rows = Presence.objects.bulk_create(
                Presence(user_id=user_id, place=place, until=now + LEASE)
                for user_id, place in arrived
            )
            places = entered | {place for _, place in arrived | left}
            _announce(places - {LOBBY, ELSEWHERE, STREAM})
        self.stored = stayed | {(row.user_id, row.place): row.pk for row in rows}


def _set_until(rows: list[int], until: datetime) -> None:
    for start in range(0, len(rows), BATCH):
        Presence.objects.filter(pk__in=rows[start : start + BATCH]).update(until=until)


def _announce(codes: Collection[str]) -> None:
    for code, seats in connected_seats(codes).items():
        broadcast.after_commit(broadcast.match_topic(code), "presence", json.dumps(seats).encode())


register = Register()


def since(moment: datetime | None = None) -> QuerySet[Presence]:
    """The visits that were still going on at that moment or later. By default: now."""
    return Presence.objects.filter(until__gt=moment or timezone.now())


def in_person(moment: datetime) -> QuerySet[Presence]:
    """Those of `since` that are surely a page's. A stream tells its player of nothing rated."""
    streams = since(moment).filter(user=OuterRef("user"), place=STREAM)
    return since(moment).filter(Q(place__in=(LOBBY, ELSEWHERE)) | ~Exists(streams))


def is_offline_bot(player: User) -> bool:
    return player.is_bot and not since().filter(user=player).exists()


def was_at(place: str, user_id: int, moment: datetime | None = None) -> bool:
    return since(moment).filter(user=user_id, place=place).exists()


def connected_seats(codes: Collection[str]) -> dict[str, list[int]]:
    there = since().filter(user=OuterRef("user"), place=OuterRef("match__code"))
    seats = Seat.objects.filter(Exists(there), match__code__in=codes)
    connected: dict[str, list[int]] = {code: [] for code in codes}
    for code, number in seats.values_list("match__code", "number"):
        connected[code].append(number)
    return connected
