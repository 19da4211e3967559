"""What follows from a try: the first is rated, and a puzzle that was failed comes back.

A try is failed at its first wrong move or look at the solution, and passed when it is played out.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from boardgames.puzzles import rating
from boardgames.puzzles.models import Attempt

PAUSES = tuple(timedelta(days=days) for days in (1, 3, 7, 21))
"""Before a puzzle's first return, its second, and so on. The last one repeats."""
_LEARNT_AFTER = 2
"""Returns passed in a row."""


@transaction.atomic
def settle(attempt: Attempt, *, passed: bool) -> None:
    """Changes nothing once the try is settled. A player's own mistakes are only practice."""
    if attempt.puzzle.grade is None:
        return
    row = Attempt.objects.filter(pk=attempt.pk)
    due_at = timezone.now() + PAUSES[min(attempt.returns, len(PAUSES) - 1)]
    if row.filter(first_try=None).update(first_try=passed, due_at=None if passed else due_at):
        rating.rate(attempt, solved=passed)
    else:
        in_a_row = attempt.returns_passed + 1 if passed else 0
        row.filter(returning=True, returns=attempt.returns).update(
            returning=False,
            returns_passed=in_a_row,
            due_at=None if in_a_row == _LEARNT_AFTER else due_at,
        )
    settled = "first_try", "rating_after", "rating_change", "due_at", "returning", "returns_passed"
    attempt.refresh_from_db(fields=settled)


def reopen_if_due(attempt: Attempt) -> None:
    """Puts the pieces back, once for each return."""
    if attempt.due_at is None or attempt.returning or attempt.due_at > timezone.now():
        return
    Attempt.objects.filter(pk=attempt.pk, returning=False, due_at=attempt.due_at).update(
        returning=True,
        returns=F("returns") + 1,
        line=[],
        winning=attempt.puzzle.solutions,
        revision=F("revision") + 1,
    )
    attempt.refresh_from_db(fields=["returning", "returns", "line", "winning", "revision"])
