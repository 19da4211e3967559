from importlib import import_module

from django.apps import AppConfig


class AdministrationConfig(AppConfig):
    name = "boardgames.administration"

    def ready(self) -> None:
        for module in ("invitations", "players", "policy"):
            import_module(f"{self.name}.{module}")
