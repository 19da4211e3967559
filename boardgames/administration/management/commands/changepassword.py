from typing import Any

from django.contrib.auth.management.commands import changepassword

from boardgames.administration.management.bots import refuse_a_bot


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> Any:
        refuse_a_bot(options["username"] or "")
        return super().handle(*args, **options)
