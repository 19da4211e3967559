from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MatchesConfig(AppConfig):
    name = "boardgames.matches"
    verbose_name = _("Matches")

    def ready(self) -> None:
        import_module(f"{self.name}.live.receivers")
        import_module(f"{self.name}.live.renaming")
        import_module(f"{self.name}.pages.table_calls")
