from importlib import import_module

from django.apps import AppConfig


class AuditConfig(AppConfig):
    name = "boardgames.audit"

    def ready(self) -> None:
        import_module(f"{self.name}.log")
