from django.urls import path

from boardgames.lobby.pages.consumers import LobbySocket

sockets = [path("ws/lobby/", LobbySocket.as_asgi())]
