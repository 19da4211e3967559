"""Notes, for moderators, when a player analyses a position of their own unfinished match.

A request only leaves its position here. A lane compares it later, so that no answer, and no
answer's speed, depends on a match.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.analysis.models import Look
from boardgames.matches.models import Match, Status, Visitor
from boardgames.matches.storage.records import record_of
from boardgames.schedule import jobs
from games.analysing import likeness
from games.position import Position

_MOST_WAITING = 5000


@dataclass(frozen=True)
class _Seen:
    user_id: int
    position: Position
    at: datetime


@dataclass(frozen=True)
class _Moment:
    """A position of a match, as one of its players knew it."""

    event: int
    since: datetime
    own: Hashable | None
    public: Hashable | None
    to_move: bool


_waiting: deque[_Seen] = deque(maxlen=_MOST_WAITING)


def note(visitor: Visitor, position: Position) -> None:
    if visitor.pk is not None and position.to_move:
        _waiting.append(_Seen(visitor.pk, position, timezone.now()))


def compare_waiting() -> None:
    groups: defaultdict[tuple[int, str], list[_Seen]] = defaultdict(list)
    while _waiting:
        seen = _waiting.popleft()
        groups[seen.user_id, seen.position.rules.slug].append(seen)
    for (user_id, slug), group in groups.items():
        unfinished = Q(status=Status.PLAYING) | Q(ended_at__gt=group[0].at)
        own = Match.objects.filter(unfinished, slug=slug, seats__user=user_id)
        for match in own.exclude(started_at=None).with_players():
            if not match.is_practice:
                with jobs.isolated(f"Comparing analysed positions with {match}"):
                    _compare(match, group)


def hand_over_looks(guest: User, account: User) -> None:
    with transaction.atomic():
        for look in guest.looks.all():
            look.user = account
            _keep(look)
        guest.looks.all().delete()


def _compare(match: Match, group: Sequence[_Seen]) -> None:
    user_id = group[0].user_id
    seat = next((seat.number for seat in match.seated if seat.user_id == user_id), None)
    if seat is None:
        return
    for seen in group:
        if match.ended_at and match.ended_at <= seen.at:
            continue
        # They may have copied their side to any seat of the board.
        own = {likeness(seen.position, each) for each in range(len(seen.position.scores))} - {None}
        public = {likeness(seen.position, None)} - {None}
        past = [
            each for each in _moments(match.code, match.revision, seat) if each.since <= seen.at
        ]
        alike = [each for each in past if each.own in own or each.public in public]
        if alike:
            moment = alike[-1]
            look = Look(user_id=user_id, match=match, event=moment.event, at=seen.at)
            look.to_move = moment.to_move and moment is past[-1]
            look.public = moment.public is not None
            _keep(look)


def _keep(look: Look) -> None:
    """The first look at a position, unless a later one was on their move."""
    which = {"user_id": look.user_id, "match_id": look.match_id, "event": look.event}
    facts = {"to_move": look.to_move, "public": look.public, "at": look.at}
    kept, _made = Look.objects.get_or_create(**which, defaults=facts)
    if look.to_move and not kept.to_move:
        Look.objects.filter(pk=kept.pk).update(**facts)


@lru_cache(128)
def _moments(code: str, revision: int, seat: int) -> list[_Moment]:
    match = Match.objects.prefetch_related("events").get(code=code)
    record = record_of(match)
    assert match.started_at is not None
    positions = [record.start(), *(step.position for step in record.steps())]
    times = [match.started_at, *(event.created_at for event in match.events.all())]
    return [
        _Moment(event, since, likeness(each, seat), likeness(each, None), seat in each.to_move)
        for event, (each, since) in enumerate(zip(positions, times, strict=True))
    ]
