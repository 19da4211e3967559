"""Release 0.1.0 stored no origin. Its quick pairings cannot be told from open tables."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Q


def guess_origins(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects
    matches.filter(listed=False).update(origin="link")
    matches.filter(invited__isnull=False).update(origin="challenge")
    matches.filter(original__isnull=False).update(origin="rematch")
    with_bots = matches.filter(origin="link", seats__bot_level__isnull=False).values("pk")
    moves = Count("events", filter=Q(events__seat__isnull=False))
    counted = matches.filter(pk__in=with_bots).annotate(moves=moves)
    for key, made, stored in list(counted.values_list("pk", "moves_made", "moves")):
        if stored > sum(made):  # The rest were copied from another match.
            matches.filter(pk=key).update(origin="position")


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_origins_and_followers")]

    operations = [migrations.RunPython(guess_origins, migrations.RunPython.noop)]
