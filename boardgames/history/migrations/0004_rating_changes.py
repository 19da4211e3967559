from typing import Any

from django.db import migrations, models


def copy_from_seats(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("matches", "Seat").objects
    own = seats.filter(match=models.OuterRef("match"), user=models.OuterRef("user")).order_by()
    rated = apps.get_model("history", "Entry").objects.filter(rated=True)
    rated.update(rating_change=models.Subquery(own.values("rating_change")))


class Migration(migrations.Migration):
    dependencies = [("history", "0003_entries_by_time")]

    # The copy comes last, as PostgreSQL alters no table that has checks pending.
    operations = [
        migrations.RemoveIndex(model_name="entry", name="entry_search"),
        migrations.AddField(
            model_name="entry",
            name="rating_change",
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=[
                    *("user", "against", "-ended_at", "match"),
                    *("slug", "result", "rated", "speed", "listed"),
                    *("counts_as", "rating_change"),
                ],
                name="entry_search",
            ),
        ),
        migrations.RunPython(copy_from_seats, migrations.RunPython.noop),
    ]
