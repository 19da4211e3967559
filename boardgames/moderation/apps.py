from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "boardgames.moderation"

    def ready(self) -> None:
        import_module(f"{self.name}.watching")
        import_module(f"{self.name}.calls")
