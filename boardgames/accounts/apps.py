from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "boardgames.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        for module in ("preferences", "recovery.alerts", "sessions"):
            import_module(f"{self.name}.{module}")
