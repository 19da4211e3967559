"""Takes a player's names and addresses out of the text that others' rows have copied."""

import re
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q

from boardgames.accounts.models import User
from boardgames.audit.models import Entry
from boardgames.moderation.models import Kind


def remove(player: User, anonymous: str) -> None:
    """Call it while the player's own rows are still there."""
    addresses = {
        player.email,
        *EmailAddress.objects.filter(user=player).values_list("email", flat=True),
    }
    in_the_admin = LogEntry.objects.filter(
        Q(content_type=ContentType.objects.get_for_model(User), object_id=str(player.pk))
        | Q(object_repr__in=addresses - {""})
    )
    known_as = {
        player.username,
        *addresses,
        *player.sanctions.filter(kind=Kind.RENAME).values_list("quote", flat=True),
        *in_the_admin.values_list("object_repr", flat=True),
    } - {""}
    in_the_admin.update(object_repr=anonymous)
    pattern = _any_of(known_as)
    # The one change that the log allows, and so through the manager that is not sealed.
    log = Entry._base_manager
    concerning = log.filter(Q(player=player) | Q(subject__in=addresses - {""}))
    for entry in concerning.values("pk", "subject", "reason", "details"):
        log.filter(pk=entry.pop("pk")).update(**_replaced(entry, pattern, anonymous))


def _any_of(words: set[str]) -> re.Pattern[str]:
    longest_first = sorted(words, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)


def _replaced(value: Any, pattern: re.Pattern[str], anonymous: str) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(item, pattern, anonymous) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, pattern, anonymous) for item in value]
    return pattern.sub(anonymous, value) if isinstance(value, str) else value
