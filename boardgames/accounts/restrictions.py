"""Why a player may not chat, play or queue, in their words. Empty where they may."""

from datetime import datetime

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import FOR_GOOD, User


def on_chat(player: User) -> str:
    if not player.is_muted:
        return ""
    if end := _last(player.muted_until, player.banned_until):
        return _("You are muted until %(time)s.") % {"time": end}
    return _("You are muted permanently.")


def on_play(player: User) -> str:
    if not player.is_barred:
        return ""
    if end := _last(player.barred_until, player.banned_until):
        return _("You are barred from starting matches until %(time)s.") % {"time": end}
    return _("You are permanently barred from starting matches.")


def on_pairing(player: User) -> str:
    if player.is_barred or not player.is_unpaired:
        return on_play(player)
    if end := _last(player.unpaired_until):
        return _("You are barred from quick pairing until %(time)s.") % {"time": end}
    return _("You are permanently barred from quick pairing.")


def on_rated_play(player: User) -> str:
    if player.is_barred or not player.is_unpaired:
        return on_play(player)
    if end := _last(player.unpaired_until):
        sentence = _("You are barred from rated matches until %(time)s. You can play casual ones.")
        return sentence % {"time": end}
    return _("You are permanently barred from rated matches. You can play casual ones.")


def _last(*ends: datetime | None) -> str:
    end = max(filter(None, ends))
    if end >= FOR_GOOD:
        return ""
    local = timezone.localtime(end)
    return f"{formats.date_format(local, 'DATETIME_FORMAT')} {local.tzname()}"
