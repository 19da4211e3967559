"""The names that are already removed or banned stay taken too."""

from datetime import UTC, datetime
from typing import Any

from django.db import migrations

from boardgames.accounts import names

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


def retire_names(apps: Any, schema_editor: Any) -> None:
    RetiredName = apps.get_model("moderation", "RetiredName")
    standing = apps.get_model("moderation", "Sanction").objects.filter(undone_at=None)
    for removal in standing.filter(kind="rename"):
        digest = names.digest(removal.quote)
        RetiredName.objects.create(digest=digest, until=FOR_GOOD, sanction=removal)
    for ban in standing.filter(kind="ban", until__isnull=False).select_related("player"):
        digest = names.digest(ban.player.username)
        RetiredName.objects.create(digest=digest, until=ban.until, sanction=ban)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_annulments_and_retired_names")]

    operations = [migrations.RunPython(retire_names, migrations.RunPython.noop)]
