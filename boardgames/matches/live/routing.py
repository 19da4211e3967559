from django.urls import path

from boardgames.matches.live.consumers import MatchSocket

sockets = [path("ws/matches/<slug:code>/", MatchSocket.as_asgi())]
