"""Takes a player's names, addresses and words out of the rows that have copied them."""

import re

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, F, Q, Value
from django.db.models.functions import Cast, Concat

from boardgames.accounts.models import User
from boardgames.audit.models import Entry
from boardgames.matches.models import Seat
from boardgames.moderation import evidence
from boardgames.moderation.models import Kind


def remove(player: User, anonymous: str) -> None:
    """Call it while the player's own rows are still there."""
    stored = EmailAddress.objects.filter(user=player).values_list("email", flat=True)
    addresses = {player.email, *stored} - {""}
    in_the_admin = LogEntry.objects.filter(
        Q(content_type=ContentType.objects.get_for_model(User), object_id=str(player.pk))
        | Q(object_repr__in=addresses)
    )
    names = {
        player.username,
        *player.former_names.values_list("name", flat=True),
        *player.sanctions.filter(kind=Kind.RENAME).values_list("quote", flat=True),
        *in_the_admin.values_list("object_repr", flat=True),
    } - {""}
    mention = _any_of(names | addresses)
    for pk, change in in_the_admin.filter(change_message__contains="→").values_list(
        "pk", "change_message"
    ):
        LogEntry.objects.filter(pk=pk).update(change_message=mention.sub(anonymous, change))
    in_the_admin.update(object_repr=anonymous)
    evidence.remove_lines(player)
    on_their_device = Seat.objects.filter(match__host=player).exclude(given_name="")
    on_their_device.update(given_name=Concat(Value("#"), Cast(F("number") + 1, CharField())))

    # The one change that the log allows, and so through the manager that is not sealed.
    log = Entry._base_manager
    log.filter(subject__in=addresses).update(subject=anonymous)
    for pk, reason in log.filter(player=player).exclude(reason="").values_list("pk", "reason"):
        log.filter(pk=pk).update(reason=mention.sub(anonymous, reason))


def _any_of(words: set[str]) -> re.Pattern[str]:
    longest_first = sorted(words, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)
