from django.core.management import CommandError

from boardgames.accounts.models import User


def refuse_a_bot(name: str) -> None:
    if User.objects.named(name).filter(is_bot=True).exists():
        raise CommandError(f"{name!r} is a bot account, which cannot log in.")
