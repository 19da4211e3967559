"""Release 0.1.0 left both facts to be worked out from a match's seats and moves."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def fill(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects
    events = apps.get_model("matches", "Event").objects
    with_rating = apps.get_model("matches", "Seat").objects.exclude(rating=None).values("match")
    started = matches.exclude(started_at=None)
    started.filter(Q(rated=True) | Q(pk__in=with_rating)).update(started_rated=True)
    practice = matches.filter(origin="position").values_list("pk", "moves_made", "event_count")
    for key, made, count in list(practice):
        moves = list(events.filter(match=key).exclude(seat=None).values_list("number", flat=True))
        own = sorted(moves)[len(moves) - sum(made) :]
        matches.filter(pk=key).update(copied_events=own[0] - 1 if own else count)


class Migration(migrations.Migration):
    dependencies = [("matches", "0005_what_counts")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
