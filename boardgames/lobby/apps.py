from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "boardgames.lobby"

    def ready(self) -> None:
        import_module(f"{self.name}.clearing")
        import_module(f"{self.name}.calls")
        import_module(f"{self.name}.switching")
