from allauth.account.apps import AccountConfig
from django.utils.translation import gettext_lazy as _


class AddressesConfig(AccountConfig):  # type: ignore[misc]
    """allauth's app, which the admin would list as a second "Accounts"."""

    verbose_name = _("Email addresses")
