from importlib import import_module

from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "boardgames.backups"

    def ready(self) -> None:
        import_module(f"{self.name}.health")
