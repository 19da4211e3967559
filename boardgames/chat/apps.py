from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "boardgames.chat"
