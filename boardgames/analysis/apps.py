from importlib import import_module

from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "boardgames.analysis"

    def ready(self) -> None:
        import_module(f"{self.name}.set_positions")
