from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "boardgames.ratings"

    def ready(self) -> None:
        import_module(f"{self.name}.rating")
