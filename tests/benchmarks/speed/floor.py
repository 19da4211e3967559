"""The least that this stack can do: a bare view on daphne, a durable row and a socket message."""

import asyncio
import os

import django
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection, models
from django.http import HttpResponse
from django.urls import path

settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": os.environ["FLOOR_DATABASE"],
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    },
)
django.setup()

from concurrent.futures import ThreadPoolExecutor  # noqa: E402

from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.layers import get_channel_layer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

# One lasting thread and connection. Django's own would open a connection for each request, which
# would make the floor slower, and the site look better.
writer = ThreadPoolExecutor(1)


class Row(models.Model):
    room = models.IntegerField()

    class Meta:
        app_label = "floor"

    def __str__(self):
        return str(self.room)


def make_table():
    with connection.schema_editor() as editor:
        editor.create_model(Row)


async def move(request, room):
    await asyncio.wrap_future(writer.submit(Row.objects.create, room=room))
    await get_channel_layer().group_send(f"room{room}", {"type": "moved"})
    return HttpResponse()


class Room(AsyncWebsocketConsumer):
    async def connect(self):
        room = self.scope["url_route"]["kwargs"]["room"]
        await self.channel_layer.group_add(f"room{room}", self.channel_name)
        await self.accept()

    async def moved(self, event):
        await self.send("moved")


writer.submit(make_table).result()
urlpatterns = [path("<int:room>/", move)]
application = ProtocolTypeRouter(
    {
        "http": get_asgi_application(),
        "websocket": URLRouter([path("ws/<int:room>/", Room.as_asgi())]),
    }
)
