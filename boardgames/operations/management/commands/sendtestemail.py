from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's own is as silent when no mail can be sent as when one was."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.MAIL_ENABLED:
            raise CommandError("EMAIL_URL is not set, so the site sends no mail.")
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:  # smtplib's errors are among these.
            raise CommandError(f"The mail was not sent: {error}") from error
        self.stdout.write("The mail server took the mail.")
