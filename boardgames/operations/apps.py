from django.apps import AppConfig
from django.core.signals import got_request_exception

from boardgames.operations import outages


class OperationsConfig(AppConfig):
    name = "boardgames.operations"

    def ready(self) -> None:
        got_request_exception.connect(outages.note_cause)
