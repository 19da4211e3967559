from importlib import import_module

from django.apps import AppConfig

from boardgames.accounts import names


class ModerationConfig(AppConfig):
    name = "boardgames.moderation"

    def ready(self) -> None:
        for module in ("watching", "calls", "staff", "cases", "pages.browsers"):
            import_module(f"{self.name}.{module}")
        names.RETIRED.append(import_module(f"{self.name}.renaming").is_retired)
