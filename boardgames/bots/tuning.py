"""The even bot's level for each player and game: what their results lead to, in order."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from boardgames.accounts.models import User
from boardgames.bots.models import EvenResult
from boardgames.matches.even_results import Ignored, share_beaten
from boardgames.matches.models import EVEN_BOT, Match, Seat
from boardgames.matches.scene import Scene
from boardgames.matches.signals import match_started
from boardgames.web.transactions import action
from games.even import Tuning


def latest_levels(user_id: int | None, slug: str, most: int = 1) -> list[float]:
    """The oldest first. The last is the level of their next match."""
    newest = _results(user_id, slug).reverse().values_list("level", flat=True)[:most]
    return [Tuning().level, *reversed(list(newest))][-most:]


@match_started.vital
def _fix_the_level(match: Match, **kwargs: Any) -> None:
    if bots := _even_bots(match):
        [level] = latest_levels(_opponent(match).pk, match.slug)
        for seat in bots:
            seat.even_level = level
            seat.save(update_fields=["even_level"])


def follow(match: Match) -> None:
    """Enter a finished match's result, or take it out if it no longer counts."""
    if not (bots := _even_bots(match)):
        return
    player, share = _opponent(match), share_beaten(Scene.of(match))
    assert match.ended_at is not None
    entered = EvenResult.objects.filter(match=match)
    if isinstance(share, Ignored) or player.deleted_at:
        entered.delete()
    else:
        facts = {"user": player, "slug": match.slug, "ended_at": match.ended_at}
        facts |= {"played": bots[0].even_level, "share": share}
        EvenResult.objects.update_or_create(facts, match=match)
    _retune(player.pk, match.slug, since=match.ended_at)
    level = entered.values_list("level", flat=True).first()
    for seat in bots:
        seat.next_even_level = level


@action
def hand_over_even_results(guest: User, account: User, **kwargs: Any) -> None:
    User.objects.locked([guest.pk, account.pk])
    theirs = EvenResult.objects.filter(user=guest)
    earliest = dict(theirs.reverse().values_list("slug", "ended_at"))
    theirs.update(user=account)
    for slug, since in earliest.items():
        _retune(account.pk, slug, since)


def _retune(user_id: int, slug: str, since: datetime) -> None:
    """For a locked player. As a rule only the newest result is worked out."""
    results = _results(user_id, slug)
    before = results.filter(ended_at__lt=since).last()
    tuning = before.tuning if before else Tuning()
    changed = []
    for result in results.filter(ended_at__gte=since):
        tuning = tuning.after(result.played, result.share)
        if tuning != result.tuning:
            result.level, result.step, result.run = tuning.level, tuning.step, tuning.run
            changed.append(result)
    EvenResult.objects.bulk_update(changed, ["level", "step", "run"])


def _results(user_id: int | None, slug: str) -> QuerySet[EvenResult]:
    if user_id is None:
        return EvenResult.objects.none()
    return EvenResult.objects.filter(user=user_id, slug=slug)


def _even_bots(match: Match) -> list[Seat]:
    return [seat for seat in match.seated if seat.bot_level == EVEN_BOT]


def _opponent(match: Match) -> User:
    return next(seat.user for seat in match.seated if seat.user)
