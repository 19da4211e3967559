from typing import Any

from allauth.account.signals import email_confirmed
from django.dispatch import receiver
from django.http import HttpRequest

from boardgames.accounts.models import User
from boardgames.matches.models import Match, Origin
from boardgames.matches.outcome import Ending
from boardgames.matches.remarks import Deed, Remark
from boardgames.matches.signals import (
    match_started,
    players_invited,
    remark_made,
    result_changed,
)
from boardgames.notifications.match_kinds import (
    ANNULLED,
    CANCELLING,
    CHALLENGE,
    RESTORED,
    RESULT,
    STARTED,
    TIME_GIVEN,
)
from boardgames.notifications.models import Notification, Reader
from boardgames.notifications.notifying import notify
from boardgames.web.transactions import in_batches


@receiver(players_invited)
def tell_the_invited(match: Match, **kwargs: Any) -> None:
    for user_id in match.invited.values_list("pk", flat=True):
        notify(user_id, CHALLENGE, key=match.code, match=match, sender_id=match.host_id)


@receiver(match_started)
def tell_those_who_waited(match: Match, **kwargs: Any) -> None:
    awaited = (Origin.CHALLENGE, Origin.REMATCH, Origin.TOURNAMENT)
    if match.is_practice or not (match.pace.bank or match.origin in awaited):
        return
    seated_by_the_site = match.origin == Origin.TOURNAMENT
    last_to_sit = None if seated_by_the_site else max(match.seated, key=lambda seat: seat.pk)
    for seat in match.seated:
        if seat.user_id and seat != last_to_sit:
            notify(seat.user_id, STARTED, key=match.code, match=match)


@receiver(remark_made)
def _tell_of_a_remark(match: Match, remark: Remark, **kwargs: Any) -> None:
    """Each takes the place of the last of its kind, so that nobody can pile them up."""
    kind = TIME_GIVEN if remark.deed == Deed.GAVE_TIME else CANCELLING
    sender_id = match.seated[remark.by].user_id
    for seat in match.seated:
        if seat.user_id and remark.to in (None, seat.number):
            Notification.objects.filter(user=seat.user_id, kind=kind.code, key=match.code).delete()
            params = remark._asdict()
            notify(
                seat.user_id, kind, key=match.code, match=match, sender_id=sender_id, params=params
            )


@receiver(email_confirmed)
def _remember_the_sites_address(request: HttpRequest, email_address: Any, **kwargs: Any) -> None:
    """For the links in mail: the player may open no page while logged in before the first."""
    origin = f"{request.scheme}://{request.get_host()}"
    Reader.objects.update_or_create(user=email_address.user, defaults={"origin": origin})


def follow(match: Match) -> None:
    tell_the_result(match)
    tell_of_annulling(match)


def tell_the_result(match: Match, **kwargs: Any) -> None:
    if match.is_practice or match.annulled:
        return
    present = set(
        User.objects.filter(seats__match=match, deleted_at=None).values_list("pk", flat=True)
    )
    for seat in match.seated:
        resigned = match.ending == Ending.RESIGNED and match.leaver == seat.number
        if seat.user_id and seat.user_id in present and not resigned:
            params = {"result": seat.result}
            notify(seat.user_id, RESULT, key=match.code, match=match, params=params)


def tell_of_annulling(match: Match, **kwargs: Any) -> None:
    if match.annulled:
        for player in User.objects.filter(seats__match=match, deleted_at=None):
            notify(player.pk, ANNULLED, key=match.code, match=match)


@receiver(result_changed)
def _tell_of_restoring(match: Match, **kwargs: Any) -> None:
    """Earlier notices of either kind go, so that each change is told, however often it turns."""
    players = User.objects.filter(seats__match=match, deleted_at=None)
    kinds = (ANNULLED.code, RESTORED.code)
    Notification.objects.filter(user__in=players, kind__in=kinds, key=match.code).delete()
    if not match.annulled:
        for player in players:
            notify(player.pk, RESTORED, key=match.code, match=match)


def hand_over_notices(guest: User, account: User, **kwargs: Any) -> None:
    told = Notification.objects.filter(user=account).values("key")
    own = Notification.objects.filter(user=guest).exclude(key__in=told)
    in_batches(own, lambda keys: own.filter(pk__in=keys).update(user=account))
    sent = Notification.objects.filter(sender=guest)
    in_batches(sent, lambda keys: sent.filter(pk__in=keys).update(sender=account))
