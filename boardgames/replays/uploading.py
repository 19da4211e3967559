"""Keeps an uploaded record for a while."""

import json
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from boardgames.replays.models import Upload
from games.conclusion import concluded
from games.record import Record

HOURS_KEPT = 24
MOST_KEPT = 5000


class NoRoom(Exception):
    pass


def keep(record: Record) -> Upload:
    now = timezone.now()
    if Upload.objects.filter(expires_at__gt=now).count() >= MOST_KEPT:
        raise NoRoom
    # Without its other extra keys a record is a few kilobytes, whatever was sent.
    ended = concluded(record.end(), record.extra)
    extra = dict(ended.facts()) if ended else {}
    if isinstance(bots := record.extra.get("bot_accounts"), list):
        extra["bot_accounts"] = [seat for seat in range(len(record.players)) if seat in bots]
    kept = replace(record, extra=extra)
    text = json.dumps(kept.to_json(), separators=(",", ":"))
    return Upload.objects.create(record=text, expires_at=now + timedelta(hours=HOURS_KEPT))
