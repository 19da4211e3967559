"""Release 0.1.0 tallied practice from a position, and those who stayed when one of several left.

It also listed annulled matches as rated. Seats and ratings stay as they are.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def correct(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("history", "Entry").objects
    tallies = apps.get_model("history", "Tally").objects
    entries.filter(match__annulled=True).update(rated=False)
    left = apps.get_model("matches", "Seat").objects.filter(
        match=OuterRef("match"), user=OuterRef("user"), number=OuterRef("match__leaver")
    )
    stayed = Q(~Exists(left), match__seat_count__gt=2, match__leaver__isnull=False)
    wrong = entries.filter(stayed | Q(match__origin="position")).exclude(result="none")
    touched = set(wrong.values_list("user", "slug"))
    wrong.update(result="none", counts_as="none")
    for user, slug in touched:
        own = entries.filter(user=user, slug=slug).exclude(counts_as="none")
        results = defaultdict(list)
        for against, result in own.order_by("ended_at", "match_id").values_list(
            "against", "counts_as"
        ):
            results[against].append(result)
        for key, against in list(tallies.filter(user=user, slug=slug).values_list("pk", "against")):
            tallies.filter(pk=key).update(**_counts(results[against]))


def _counts(results: list[str]) -> dict[str, int]:
    streak = best = 0
    for result in results:
        streak = 0 if result == "loss" else streak + 1
        best = max(best, streak)
    wins, shared, losses = map(results.count, ("win", "shared", "loss"))
    return {"wins": wins, "shared": shared, "losses": losses, "streak": streak, "best_streak": best}


class Migration(migrations.Migration):
    dependencies = [("history", "0001_initial"), ("matches", "0003_guess_origins")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
