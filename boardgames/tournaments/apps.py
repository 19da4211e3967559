from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "boardgames.tournaments"

    def ready(self) -> None:
        import_module(f"{self.name}.notices")
        import_module(f"{self.name}.calls")
        import_module(f"{self.name}.pages.panels")
        import_module(f"{self.name}.pages.room")
