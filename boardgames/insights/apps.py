from django.apps import AppConfig


class InsightsConfig(AppConfig):
    name = "boardgames.insights"
