import pkgutil

from django.db import migrations, models

from boardgames.chat import migrations as todays


def shout(apps, schema_editor):
    apps.get_model("chat", "Message").objects.update(shouted=models.functions.Upper("text"))


class Migration(migrations.Migration):
    dependencies = [("chat", max(found.name for found in pkgutil.iter_modules(todays.__path__)))]
    operations = [
        migrations.AddField("message", "shouted", models.TextField(db_default="")),
        migrations.RunPython(shout),
    ]
