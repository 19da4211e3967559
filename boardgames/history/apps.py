from importlib import import_module

from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "boardgames.history"

    def ready(self) -> None:
        import_module(f"{self.name}.ledger")
