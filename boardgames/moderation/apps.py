from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "boardgames.moderation"

    def ready(self) -> None:
        for module in ("watching", "merging"):
            import_module(f"{self.name}.{module}")
