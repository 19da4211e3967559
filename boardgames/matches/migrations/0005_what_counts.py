from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_seat_shown")]

    operations = [
        migrations.AddField("event", "time_left", models.FloatField(blank=True, null=True)),
        migrations.AddField(
            "match", "copied_events", models.PositiveIntegerField(db_default=0, default=0)
        ),
        migrations.AddField(
            "match", "started_rated", models.BooleanField(db_default=False, default=False)
        ),
    ]
