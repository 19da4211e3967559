from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0009_holidays_and_one_device"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="hint_reason",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="match",
            name="start_position",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="seat",
            name="even_level",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="next_even_level",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="match",
            name="origin",
            field=models.CharField(
                choices=[
                    ("table", "Open table"),
                    ("link", "Link only"),
                    ("challenge", "Challenge"),
                    ("rematch", "Rematch"),
                    ("pairing", "Quick pairing"),
                    ("position", "Practice from a position"),
                    ("set", "From a set position"),
                    ("tournament", "Tournament"),
                    ("device", "One device"),
                ],
                default="table",
                max_length=12,
            ),
        ),
    ]
