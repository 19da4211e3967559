from importlib import import_module

from django.apps import AppConfig


class TokensConfig(AppConfig):
    name = "boardgames.tokens"

    def ready(self) -> None:
        for module in ("following", "views"):
            import_module(f"{self.name}.{module}")
