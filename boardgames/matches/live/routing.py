from django.urls import path

from boardgames.matches.live.consumers import MatchSocket, PageSocket

sockets = [
    path("ws/matches/<slug:code>/", MatchSocket.as_asgi()),
    path("ws/calls/", PageSocket.as_asgi()),
]
