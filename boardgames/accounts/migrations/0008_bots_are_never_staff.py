from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_bot_accounts")]

    operations = [
        migrations.AddConstraint(
            model_name="user",
            constraint=models.CheckConstraint(
                condition=models.Q(is_bot=False)
                | (
                    models.Q(is_staff=False, is_superuser=False, is_moderator=False, email="")
                    & (models.Q(password="") | models.Q(password__startswith="!"))
                ),
                name="a_bot_has_no_login_or_role",
            ),
        ),
    ]
