import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import boardgames.accounts.models
import boardgames.accounts.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "guests_allowed",
                    models.BooleanField(
                        default=True,
                        help_text="Visitors can play under a nickname. Turned off, present guests play on.",
                        verbose_name="allow guests",
                    ),
                ),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            ("open", "Open to anyone"),
                            ("invitation", "By invitation"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="registration",
                    ),
                ),
                (
                    "games_off",
                    models.JSONField(blank=True, default=list, verbose_name="games switched off"),
                ),
                ("chat_allowed", models.BooleanField(default=True, verbose_name="allow chat")),
                (
                    "name",
                    models.CharField(
                        default="Boardgames", max_length=40, verbose_name="the site’s name"
                    ),
                ),
                (
                    "conduct",
                    models.TextField(blank=True, max_length=10000, verbose_name="rules of conduct"),
                ),
                ("notice", models.CharField(blank=True, max_length=300, verbose_name="notice")),
                (
                    "watched_words",
                    models.TextField(blank=True, max_length=20000, verbose_name="watched words"),
                ),
            ],
            options={
                "verbose_name": "site policy",
                "verbose_name_plural": "site policy",
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=30,
                        unique=True,
                        validators=[boardgames.accounts.names.validate_spelling],
                        verbose_name="name",
                    ),
                ),
                ("folded_name", models.CharField(editable=False, max_length=60, unique=True)),
                ("name_skeleton", models.CharField(editable=False, max_length=60, unique=True)),
                ("is_guest", models.BooleanField(default=False, verbose_name="guest")),
                ("is_moderator", models.BooleanField(default=False, verbose_name="moderator")),
                ("session_salt", models.CharField(blank=True, editable=False, max_length=22)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("muted_until", models.DateTimeField(blank=True, null=True)),
                ("barred_until", models.DateTimeField(blank=True, null=True)),
                ("banned_until", models.DateTimeField(blank=True, null=True)),
                ("unpaired_until", models.DateTimeField(blank=True, null=True)),
                ("must_rename", models.BooleanField(default=False)),
                ("has_unseen_sanction", models.BooleanField(default=False)),
                ("chat_off", models.BooleanField(default=False, verbose_name="chat switched off")),
                (
                    "theme",
                    models.CharField(
                        blank=True,
                        choices=[("", "Like my device"), ("light", "Light"), ("dark", "Dark")],
                        max_length=5,
                        verbose_name="theme",
                    ),
                ),
                ("sound", models.BooleanField(default=False, verbose_name="sound")),
                (
                    "confirm_moves",
                    models.BooleanField(default=False, verbose_name="confirm each move"),
                ),
                ("language", models.CharField(blank=True, max_length=10, verbose_name="language")),
                (
                    "time_zone",
                    models.CharField(blank=True, max_length=64, verbose_name="time zone"),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
            managers=[
                ("objects", boardgames.accounts.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "blocker",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("blocker", "blocked"), name="one_block")
                ],
            },
        ),
    ]
