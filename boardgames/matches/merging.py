"""Hands a guest's tables and matches to the account that they logged in to."""

from typing import Any

from django.db.models import F, Q

from boardgames.accounts.models import User
from boardgames.matches import finishing, timing
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Match, Seat, Status
from boardgames.matches.outcome import Ending
from boardgames.realtime import broadcast
from boardgames.web.transactions import in_batches, retrying


def hand_over_matches(guest: User, account: User, **kwargs: Any) -> None:
    theirs = Match.objects.filter(
        Q(pk__in=guest.seats.values("match"))
        | Q(pk__in=guest.invitations.values("pk"))
        | Q(pk__in=Match.objects.filter(host=guest).values("pk"))
    )
    unfinished = theirs.filter(status__in=[Status.WAITING, Status.PLAYING])
    for code in list(unfinished.order_by("pk").values_list("code", flat=True)):
        _hand_over(code, guest, account)
    in_batches(theirs, lambda keys: _hand_over_finished(keys, guest, account))


def _hand_over_finished(keys: list[int], guest: User, account: User) -> None:
    """Where both had a seat, the guest keeps theirs."""
    Match.objects.lock(keys)
    matches = Match.objects.filter(pk__in=keys)
    matches.update(revision=F("revision") + 1)  # A page that shows one fetches it anew.
    matches.filter(host=guest).update(host=account)
    for model in (Seat, Match.invited.through):
        rows = model._default_manager.filter(match__in=keys)
        shared = list(rows.filter(user=account).values_list("match", flat=True))
        rows.filter(user=guest).exclude(match__in=shared).update(user=account)


@retrying
def _hand_over(code: str, guest: User, account: User) -> None:
    with locked(code) as match:
        if match.host_id == guest.pk:
            match.host = account
        if match.invited.contains(guest):
            match.invited.remove(guest)
            match.invited.add(account)
        seat = match.seat_of(guest)
        if seat and not match.seat_of(account):
            seat.user = account
            seat.save(update_fields=["user"])
            if match.status == Status.PLAYING:
                timing.note_holiday(match, seat)
        elif seat and not match.started_at:
            seat.delete()
            del match.seated
        elif seat and match.status == Status.PLAYING:
            # Nobody may hold two seats, and nobody is left to play this one.
            finishing.finish(match, Ending.RESIGNED, leaver=seat.number)
        publish(match)
        if match.ended_at is None:
            topic = broadcast.player_topic(account.pk)
            broadcast.after_commit(topic, "own_tables", match.code.encode())
