from importlib import import_module

from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "boardgames.puzzles"

    def ready(self) -> None:
        import_module(f"{self.name}.merging")
        import_module(f"{self.name}.panels")
