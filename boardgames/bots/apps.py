from importlib import import_module

from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "boardgames.bots"

    def ready(self) -> None:
        import_module(f"{self.name}.thinking")
        import_module(f"{self.name}.tuning")
