"""Hands a guest's tables and matches to the account that they logged in to."""

from typing import Any

from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.accounts.signals import guest_merged
from boardgames.matches import finishing
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Match, Status
from boardgames.realtime import broadcast


@receiver(guest_merged)
def hand_over_matches(guest: User, account: User, **kwargs: Any) -> None:
    codes = {
        *guest.seats.values_list("match__code", flat=True),
        *guest.invitations.values_list("code", flat=True),
        *Match.objects.filter(host=guest).values_list("code", flat=True),
    }
    for code in sorted(codes):
        with locked(code) as match:
            _hand_over(match, guest, account)


def _hand_over(match: Match, guest: User, account: User) -> None:
    if match.host_id == guest.pk:
        match.host = account
    if match.invited.contains(guest):
        match.invited.remove(guest)
        match.invited.add(account)
    seat = match.seat_of(guest)
    if seat and not match.seat_of(account):
        seat.user = account
        seat.save(update_fields=["user"])
    elif seat and not match.started_at:
        seat.delete()
        del match.seated
    publish(match)
    if match.status == Status.PLAYING and match.seat_of(guest):
        # Nobody may hold two seats, and nobody is left to play this one.
        finishing.resign(match.code, guest)
    if match.ended_at is None:
        topic = broadcast.player_topic(account.pk)
        broadcast.after_commit(topic, "own_tables", match.code.encode())
