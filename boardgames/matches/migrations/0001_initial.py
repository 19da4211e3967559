import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import boardgames.matches.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.FloatField()),
                ("downtime", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=boardgames.matches.models.new_code,
                        editable=False,
                        max_length=12,
                        unique=True,
                    ),
                ),
                ("slug", models.CharField(max_length=40, verbose_name="game")),
                ("options", models.JSONField(default=dict, verbose_name="options")),
                ("seat_count", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("listed", models.BooleanField(default=True, verbose_name="public")),
                (
                    "pace_text",
                    models.CharField(default="untimed", max_length=12, verbose_name="pace"),
                ),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                ("lowest_rating", models.PositiveIntegerField(blank=True, null=True)),
                ("highest_rating", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for players"),
                            ("playing", "In play"),
                            ("over", "Over"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("first", models.PositiveSmallIntegerField(default=0)),
                ("takebacks", models.PositiveIntegerField(default=0)),
                ("event_count", models.PositiveIntegerField(default=0, verbose_name="events")),
                ("moves_made", models.JSONField(default=list)),
                ("to_move", models.JSONField(default=list)),
                ("snapshot", models.TextField(default="")),
                ("snapshot_format", models.PositiveSmallIntegerField(default=0)),
                ("time_left", models.JSONField(default=list)),
                ("deadlines", models.JSONField(default=list)),
                ("flag_at", models.FloatField(blank=True, null=True)),
                ("cancel_votes", models.JSONField(default=list)),
                ("hints", models.JSONField(default=dict)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("rules", "Played to the end"),
                            ("resigned", "Resigned"),
                            ("time", "Out of time"),
                            ("abandoned", "Abandoned"),
                            ("aborted", "Aborted"),
                            ("agreed", "Cancelled by agreement"),
                            ("forfeited", "Forfeited"),
                            ("stopped", "Ended by staff"),
                        ],
                        max_length=10,
                        verbose_name="ending",
                    ),
                ),
                ("leaver", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("unfiled", models.BooleanField(default=False)),
                ("annulled", models.BooleanField(default=False, verbose_name="annulled")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                (
                    "invited",
                    models.ManyToManyField(
                        blank=True, related_name="invitations", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="original",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("text", models.CharField(max_length=200)),
                ("notes", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(max_length=12)),
                ("until", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("bot_level", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("score", models.IntegerField(blank=True, null=True, verbose_name="score")),
                (
                    "rank",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="rank"),
                ),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("win", "Won"),
                            ("shared", "Shared win"),
                            ("loss", "Lost"),
                            ("none", "No result"),
                        ],
                        max_length=10,
                        verbose_name="result",
                    ),
                ),
                ("walked_away", models.BooleanField(default=False)),
                ("rating", models.IntegerField(blank=True, null=True)),
                ("provisional", models.BooleanField(default=False)),
                ("rating_change", models.IntegerField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "listed", "-ended_at"], name="match_by_status"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("flag_at__isnull", False)),
                fields=["flag_at"],
                name="match_flag",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("unfiled", True)), fields=["id"], name="match_unfiled"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_event_a_number"
            ),
        ),
        migrations.AddIndex(
            model_name="presence",
            index=models.Index(fields=["user", "until"], name="presence_by_user"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["user", "-ended_at"], name="seat_history"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("user__isnull", True), ("bot_level__isnull", True), _connector="XOR"
                ),
                name="a_person_or_a_bot",
            ),
        ),
    ]
