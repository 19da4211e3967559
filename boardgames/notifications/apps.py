from importlib import import_module

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "boardgames.notifications"

    def ready(self) -> None:
        import_module(f"{self.name}.match_kinds")
        import_module(f"{self.name}.receivers")
        import_module(f"{self.name}.calls")
        import_module(f"{self.name}.push.devices")
