"""The key in a password-reset link."""

from allauth.account.models import EmailAddress
from django.contrib.auth import tokens
from django.utils.crypto import get_random_string

from boardgames.accounts.models import User


class ResetTokenGenerator(tokens.PasswordResetTokenGenerator):
    """With an empty salt its keys are those of allauth's own, so a link outlasts an upgrade.

    It cannot inherit from that, whose module imports this one.
    """

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        given = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
        addresses = "|".join(sorted({user.email, *given} - {""}))
        return super()._make_hash_value(user, timestamp) + addresses + user.reset_salt


def end_reset_links(player: User) -> None:
    player.reset_salt = get_random_string(User.SALT_LENGTH)
    player.save(update_fields=["reset_salt"])
