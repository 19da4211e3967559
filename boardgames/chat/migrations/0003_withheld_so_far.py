"""Notes what is hidden at present from guests and by blocks, so that it stays hidden."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def note_withheld(apps: Any, schema_editor: Any) -> None:
    Block = apps.get_model("accounts", "Block")
    Seat = apps.get_model("matches", "Seat")
    Delivery = apps.get_model("chat", "Delivery")
    Message = apps.get_model("chat", "Message")

    def withhold(messages: Any, reader: int) -> None:
        keys = messages.exclude(author=reader).values_list("pk", flat=True)
        rows = [Delivery(message_id=key, reader_id=reader, shown=False) for key in keys]
        Delivery.objects.bulk_create(rows, ignore_conflicts=True)

    typed = Message.objects.filter(phrase="")
    guests = Seat.objects.filter(user__is_guest=True, match__in=typed.values("match"))
    for match, guest in guests.values_list("match", "user"):
        withhold(typed.filter(match=match), guest)
    for blocker, blocked, since in Block.objects.values_list("blocker", "blocked", "created_at"):
        for author, reader in ((blocker, blocked), (blocked, blocker)):
            said = Q(author=author, match__seats__user=reader, created_at__gte=since)
            withhold(Message.objects.filter(said), reader)


class Migration(migrations.Migration):
    dependencies = [("chat", "0002_deliveries")]

    operations = [migrations.RunPython(note_withheld, migrations.RunPython.noop)]
