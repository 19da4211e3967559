from typing import Any

from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.accounts.signals import guest_merged
from boardgames.matches.models import Ending, Match
from boardgames.matches.signals import (
    match_finished,
    match_started,
    players_invited,
    result_changed,
)
from boardgames.notifications.match_kinds import ANNULLED, CHALLENGE, RESULT, STARTED
from boardgames.notifications.models import Notification
from boardgames.notifications.notifying import notify


@receiver(players_invited)
def tell_the_invited(match: Match, **kwargs: Any) -> None:
    for user_id in match.invited.values_list("pk", flat=True):
        notify(user_id, CHALLENGE, key=match.code, match=match, sender_id=match.host_id)


@receiver(match_started)
def tell_those_who_waited(match: Match, **kwargs: Any) -> None:
    if match.is_practice or not (match.pace.bank or match.invited.exists()):
        return
    last_to_sit = max(match.seated, key=lambda seat: seat.pk)
    for seat in match.seated:
        if seat.user_id and seat != last_to_sit:
            notify(seat.user_id, STARTED, key=match.code, match=match)


@receiver(match_finished)
def tell_the_result(match: Match, **kwargs: Any) -> None:
    if match.is_practice:
        return
    for seat in match.seated:
        resigned = match.ending == Ending.RESIGNED and match.leaver == seat.number
        if seat.user_id and not resigned:
            params = {"result": seat.result}
            notify(seat.user_id, RESULT, key=match.code, match=match, params=params)


@receiver(result_changed)
def tell_of_annulling(match: Match, **kwargs: Any) -> None:
    if match.annulled:
        for player in User.objects.filter(seats__match=match, deleted_at=None):
            notify(player.pk, ANNULLED, key=match.code, match=match)


@receiver(guest_merged)
def hand_over_notices(guest: User, account: User, **kwargs: Any) -> None:
    told = Notification.objects.filter(user=account).values("key")
    Notification.objects.filter(user=guest).exclude(key__in=told).update(user=account)
