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
    kept = replace(record, extra=ended.facts() if ended else {})
    text = json.dumps(kept.to_json(), separators=(",", ":"))
    return Upload.objects.create(record=text, expires_at=now + timedelta(hours=HOURS_KEPT))
