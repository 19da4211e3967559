"""A holiday stops a player's clocks in their slow matches. `timing` keeps each clock in line."""

import math
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import finishing, timing
from boardgames.matches.changing import locked
from boardgames.matches.models import Holiday, Match, MatchQuerySet, Origin, Status
from boardgames.matches.storage import sitetime
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.transactions import action, retrying

DAYS_A_YEAR = 30
YEAR = timedelta(days=365)
_DAY = timedelta(days=1)


def current(player: User) -> Holiday | None:
    return player.holidays.going_on().first()


def current_of(user_ids: list[int]) -> list[Holiday]:
    going_on = Holiday.objects.going_on().filter(user__in=user_ids)
    return list(going_on.select_related("user").order_by("user"))


def days_left(player: User) -> int:
    """A day that has begun is used, and comes back a year after its holiday."""
    taken = player.holidays.filter(ends_at__gt=timezone.now() - YEAR)
    used = sum(max(1, math.ceil((one.ends_at - one.starts_at) / _DAY)) for one in taken)
    return max(0, DAYS_A_YEAR - used)


def _in_play(user_id: int) -> MatchQuerySet:
    return Match.objects.filter(status=Status.PLAYING, seats__user=user_id, seats__ended_at=None)


def matches_that_go_on(player: User) -> MatchQuerySet:
    unpaused = Q(pace_text__contains="+") | Q(may_pause=False)
    return _in_play(player.pk).filter(unpaused).order_by("flag_at", "pk")


def plays_in_a_tournament(player: User) -> bool:
    return _in_play(player.pk).filter(origin=Origin.TOURNAMENT, may_pause=True).exists()


def take(player: User, days: int) -> None:
    """With 0 days, end the present holiday."""
    if _store(player, days):
        tell_matches(player.pk)


@action
def _store(player: User, days: int) -> bool:
    """Whether anything changed."""
    player, now = User.objects.locked([player.pk])[player.pk], timezone.now()
    if player.is_guest or not player.is_active:
        raise NotAllowed(
            _("Only a player with an account can take a holiday."), code="account_needed"
        )
    if not days:
        return bool(player.holidays.going_on().update(ends_at=now))
    if current(player):
        raise Outdated(_("You are already on holiday. End it to start another."), code="on_holiday")
    left = days_left(player)
    if not 0 < days <= left:
        refusal = _("Days of holiday that you have left: %(count)s.") % {"count": left}
        raise Invalid(refusal, code="too_many_days")
    Holiday.objects.create(user=player, starts_at=now, ends_at=now + days * _DAY)
    return True


def tell_matches(user_id: int) -> None:
    """Each in a transaction of its own, as matches are locked before players."""
    for code in list(_in_play(user_id).values_list("code", flat=True)):
        _tell_match(code, user_id)


@retrying
def _tell_match(code: str, user_id: int) -> None:
    with locked(code) as match:
        finishing.end_if_overdue(match, sitetime.now())
        for seat in match.seated:
            if seat.user_id == user_id and match.status == Status.PLAYING:
                timing.note_holiday(match, seat)
