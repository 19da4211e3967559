from django.apps import AppConfig
from django.db.models.signals import post_save


class HistoryConfig(AppConfig):
    name = "boardgames.history"

    def ready(self) -> None:
        from boardgames.history import ledger

        post_save.connect(ledger.copy_rating_change, "matches.Seat")
