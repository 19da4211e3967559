from datetime import timedelta

from django.utils import timezone

from boardgames.lobby import tables
from boardgames.matches.models import Presence
from boardgames.matches.pace import Pace
from boardgames.notifications import due
from games.registry import get_game
from tests.playing import player

A_DAY = Pace(days=1)


def work(time, seconds=0, **more):
    """Let time pass, and then run the worker's lanes once."""
    time.passes_with_the_worker(seconds, **more)
    due.tell_turns(timezone.now())
    due.send_mail(timezone.now())


def unread(user):
    return list(user.notifications.unread().order_by("pk").values_list("kind", flat=True))


def mover(match):
    return match.seated[match.to_move[0]].user


def visit(user, place, **span):
    Presence.objects.create(user=user, place=place, until=timezone.now() + timedelta(**span))


def challenge(host="north", guest="south"):
    return tables.open_table(get_game("soluna"), player(host), tables.Terms(), [player(guest)])
