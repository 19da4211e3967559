from importlib import import_module

from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "boardgames.chat"

    def ready(self) -> None:
        import_module(f"{self.name}.panel")
        import_module(f"{self.name}.notices")
