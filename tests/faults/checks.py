"""What must hold after a fault run. Each check yields what it finds wrong.

`seen` is what the players saw: the `moves` that they sent, the last revision on each of their
`pages`, and the length of each of the `outages`.
"""

import json
from collections import Counter
from copy import copy
from pathlib import Path

from boardgames.history.models import ANYONE, Entry, Tally
from boardgames.matches.models import Ending, Heartbeat, Match, Origin, Seat, Status
from boardgames.matches.scene import version_of
from boardgames.matches.storage import sitetime, snapshots
from boardgames.matches.storage.records import record_of
from boardgames.ratings.models import Change, Rating
from boardgames.tournaments.models import Table, Tournament
from tests.faults.evening import ROUNDS
from tests.stateful import events


def started():
    """Those that are played move by move."""
    return Match.objects.filter(started_at__isnull=False).exclude(origin=Origin.TOURNAMENT)


def stored_moves():
    for match in started():
        then = copy(match)
        then.moves_made = [0] * match.seat_count
        for event in match.events.exclude(seat=None):
            yield match.code, version_of(then, event.seat), event.text
            then.moves_made[event.seat] += 1


def moves_are_stored_once(seen):
    """A move stored twice takes the place of its seat's next one, for which it was not sent."""
    stored = set(stored_moves())
    sent = {(m["code"], m["version"], m["move"]): m.get("acknowledged") for m in seen["moves"]}
    yield from (f"Lost: {move}" for move, told in sent.items() if told and move not in stored)
    yield from (f"Stored, but not sent: {move}" for move in stored - sent.keys())


def matches_replay(seen):
    for match in started():
        try:
            replayed = record_of(match).end()
        except Exception as error:
            yield f"{match} does not replay: {error!r}"
            continue
        if replayed.state != snapshots.thaw(match.game.rules, match.snapshot).state:
            yield f"{match} replays to another state"
        if list(match.events.values_list("number", flat=True)) != [
            *range(1, match.event_count + 1)
        ]:
            yield f"{match} has miscounted its events"
        if replayed.over != (match.ending == Ending.RULES):
            yield f"{match} has the wrong ending"


def results_count_once(seen):
    played = Counter()
    for seat in Seat.objects.filter(match__in=started().filter(status=Status.OVER)):
        played[seat.user_id, seat.match.slug] += 1
        if (changes := Change.objects.filter(seat=seat).count()) != 1:
            yield f"{seat.match} was rated {changes} times for {seat}"
        entries = Entry.objects.filter(match=seat.match, user=seat.user_id, against=ANYONE)
        if entries.count() != 1:
            yield f"{seat.match} was filed {entries.count()} times for {seat}"
    for rows in (Rating.objects.all(), Tally.objects.filter(against=ANYONE, user__entrants=None)):
        if Counter({(row.user_id, row.slug): row.matches for row in rows}) != played:
            yield f"A {rows.model.__name__} counts other matches than were played"


def nobody_lost_on_time(seen):
    for match in started().exclude(ending__in=["", Ending.RULES]):
        yield f"{match} ended early: {match.ending}"
    owed = sum(length for length in seen["outages"] if length > sitetime.LONGEST_GAP)
    if (given := sum(Heartbeat.objects.values_list("downtime", flat=True))) < owed:
        yield f"Clocks got {given:.0f} s back for outages of {owed:.0f} s"


def pages_caught_up(seen):
    revisions = dict(started().values_list("code", "revision"))
    for code, revision in seen["pages"]:
        if revision != revisions.get(code):
            yield f"A page of {code} shows revision {revision} of {revisions.get(code)}"


def rounds_are_paired_once(seen):
    yield from events.faults()
    for event in Tournament.objects.exclude(started_at=None):
        tables = Table.objects.of(event).filter(places=[2, 1])
        if (event.status, event.rounds.count(), tables.count()) != ("over", ROUNDS, 2 * ROUNDS):
            yield f"{event.code} lost or gained a round or a result"


CHECKS = (
    rounds_are_paired_once,
    moves_are_stored_once,
    matches_replay,
    results_count_once,
    nobody_lost_on_time,
    pages_caught_up,
)


def report(file):
    seen = json.loads(Path(file).read_text())
    problems = [problem for check in CHECKS for problem in check(seen)]
    finished = Counter(started().filter(status=Status.OVER).values_list("slug", flat=True))
    tournaments = Tournament.objects.filter(status="over").count()
    print(json.dumps({"finished": finished, "tournaments": tournaments, "problems": problems}))
