from importlib import import_module

from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "boardgames.reviews"

    def ready(self) -> None:
        for module in ("comments", "panel"):
            import_module(f"{self.name}.{module}")
