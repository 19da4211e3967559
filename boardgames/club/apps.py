from importlib import import_module

from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "boardgames.club"

    def ready(self) -> None:
        import_module(f"{self.name}.pages.panels")
