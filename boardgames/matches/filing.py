"""What follows a match's ending: ratings, history, notices and so on, each a row until it is done.

A follower that fails is put off, and delays only itself. `boardgames/followers.py` lists them.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import IntegrityError, OperationalError, connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from boardgames.accounts.models import User
from boardgames.matches.changing import locked, reread
from boardgames.matches.models import FollowUp, Match
from boardgames.matches.signals import match_finished
from boardgames.matches.storage import statements
from boardgames.web import precedence
from boardgames.web.transactions import afterwards, contained, retrying

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

logger = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(seconds=2), timedelta(hours=1)
_AT_A_TIME = 100


@dataclass(frozen=True)
class Follower:
    name: str
    """Stored in its rows, so it never changes."""
    label: "StrOrPromise"
    follow: Callable[[Match], object]
    """Gets the locked match, with its players locked too. It may come late, or twice: after an
    annulment, a merge or a deletion. Slow work goes in a job, as this holds up SQLite."""
    corrects: bool = False
    """Whether it runs again when the result is annulled or put back."""
    ordered: bool = False
    """Whether it waits for its earlier rows of the same players and game."""
    urgent: Callable[[Match], bool] = lambda match: False
    """Where this holds, it commits by itself, before the others run."""


def followers() -> dict[str, Follower]:
    """The site's own, and then each receiver of `match_finished`."""
    receivers = [
        Follower(name, name, partial(_tell_receiver, call))
        for name, call in match_finished.calls(Match).items()
    ]
    return {one.name: one for one in [*import_string(settings.MATCH_FOLLOWERS), *receivers]}


def _tell_receiver(call: Callable[..., object], match: Match) -> None:
    call(match=match)


def after_ending(match: Match) -> None:
    """Store a row for each follower of a locked match, and run them once it is released."""
    match.unfiled = True
    _add_rows(match)
    afterwards(partial(_file_soon, match.code))


def after_correction(match: Match) -> None:
    """The same for a result that was annulled or put back. A row that waits keeps its place."""
    _adopt(match)
    match.unfiled = True
    rows = [
        FollowUp(match=match, follower=one.name) for one in followers().values() if one.corrects
    ]
    FollowUp.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["match", "follower"], update_fields=["due_at"]
    )
    afterwards(partial(_file_soon, match.code))


def _add_rows(match: Match) -> None:
    statements.insert([FollowUp(match_id=match.pk, follower=name) for name in followers()])


def _adopt(match: Match) -> None:
    """Release 0.1.0 left only a flag on a match that it had not filed."""
    if match.unfiled and not match.follow_ups.exists():
        _add_rows(match)


def _file_soon(code: str) -> None:
    precedence.let_boards_out()
    file_away(code)


def file_away(code: str) -> None:
    """Record a finished match in ratings, history and the rest. The worker does what is left."""
    try:
        if _file(code):
            file_all(Match.objects.filter(seats__user__seats__match__code=code))
    except Exception:
        logger.exception("Filing the match %s failed", code)


def file_all(matches: QuerySet[Match]) -> None:
    """Those of the matches that have a follower to run now, in the order of their endings."""
    rows = FollowUp.objects.filter(match=OuterRef("pk"))
    ready = Exists(_due(rows).filter(Q(held=False))) | ~Exists(rows)
    unfiled = Match.objects.filter(ready, Exists(matches.filter(pk=OuterRef("pk"))), unfiled=True)
    for _ in range(_AT_A_TIME):  # Asked anew each time, as one that is filed frees the next.
        if not (code := unfiled.order_by("ended_at").values_list("code", flat=True).first()):
            return
        try:
            _file(code)
        except OperationalError:
            raise  # An outage, which the next match would meet too.
        except Exception:
            logger.exception("Filing the match %s failed", code)
            unfiled = unfiled.exclude(code=code)


def _due(rows: QuerySet[FollowUp]) -> QuerySet[FollowUp]:
    earlier = FollowUp.objects.filter(
        follower__in=[one.name for one in followers().values() if one.ordered],
        follower=OuterRef("follower"),
        pk__lt=OuterRef("pk"),
        match__rated=True,
        match__slug=OuterRef("match__slug"),
        match__seats__user__seats__match=OuterRef("match"),
    )
    return rows.filter(due_at__lte=timezone.now()).annotate(held=Exists(earlier))


def _file(code: str) -> bool:
    """Run a match's due followers. Returns whether one has to wait for an earlier match."""
    try:
        return _file_together(code)
    except IntegrityError:
        # Foreign keys are checked at the commit, which does not say whose row it refused.
        for row in _due(FollowUp.objects.filter(match__code=code)):
            try:
                _file_together(code, only=row)
            except IntegrityError as error:
                _put_off(row, code, error)
        return False


@retrying
def _file_together(code: str, only: FollowUp | None = None) -> bool:
    known = followers()
    with locked(code) as match:
        if not match.unfiled:
            return False
        User.objects.locked(seat.user_id for seat in match.seated)
        if not (rows := list(_due(match.follow_ups.all()))):
            _adopt(match)
            rows = list(_due(match.follow_ups.all()))
        rows = [row for row in rows if only in (None, row)]
        ready = [row for row in rows if not row.held]  # type: ignore[attr-defined]
        urgent = [
            row for row in ready if row.follower in known and known[row.follower].urgent(match)
        ]
        done = [row.pk for row in urgent or ready if _follow(row, known.get(row.follower), match)]
        FollowUp.objects.filter(pk__in=done).delete()
        if not (urgent and len(urgent) < len(ready)) and not match.follow_ups.exists():
            Match.objects.filter(pk=match.pk).update(unfiled=False)
    if only or not urgent:
        return len(ready) < len(rows)
    precedence.let_boards_out()
    return _file_together(code)


def _follow(row: FollowUp, follower: Follower | None, match: Match) -> bool:
    """Whether the row is done with, as is one whose follower the site no longer has."""
    try:
        with contained():
            if follower:
                follower.follow(match)
    except Exception as error:
        if connection.needs_rollback:
            raise  # The database has dropped the whole transaction, as on a full disk.
        reread(match)
        _put_off(row, match.code, error)
        return False
    return True


def _put_off(row: FollowUp, code: str, error: Exception) -> None:
    logger.error("The follower %s of the match %s failed", row.follower, code, exc_info=error)
    pause = min(_FIRST_PAUSE * 2 ** min(row.failures, 20), _LONGEST_PAUSE)
    FollowUp.objects.filter(pk=row.pk).update(
        due_at=timezone.now() + pause,
        failures=row.failures + 1,
        error=type(error).__name__[:100],  # Its text could hold a card or an address.
    )
