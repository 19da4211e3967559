"""Only a confirmed address logs in, gets a reset link, or hears of its account."""

from allauth.account.models import EmailAddress

from boardgames.accounts.models import User


def confirmed_address(player: User) -> str | None:
    confirmed = EmailAddress.objects.get_verified(player)
    return confirmed.email if confirmed else None


def owner_of(address: str) -> User | None:
    """Several players may have given an address, but only one can have confirmed it."""
    owners = User.objects.filter(emailaddress__email=address.lower(), emailaddress__verified=True)
    return owners.first()
