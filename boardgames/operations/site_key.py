"""Notices a process with another secret key, on which every player would be logged out."""

from django.utils.crypto import salted_hmac

from boardgames.operations.models import Installation


def is_the_sites() -> bool:
    """The first process to start sets the site's key."""
    Installation.objects.get_or_create(pk=1)
    Installation.objects.filter(key_digest="").update(key_digest=_digest())
    return Installation.objects.filter(key_digest=_digest()).exists()


def adopt() -> None:
    Installation.objects.update_or_create(pk=1, defaults={"key_digest": _digest()})


def _digest() -> str:
    return salted_hmac("boardgames.site_key", "", algorithm="sha256").hexdigest()
