from django.urls import path

from boardgames.chat import views

app_name = "chat"
urlpatterns = [
    path("matches/<slug:code>/chat/", views.chat, name="chat"),
    path("matches/<slug:code>/chat/off/", views.switch, {"off": True}, name="off"),
    path("matches/<slug:code>/chat/on/", views.switch, {"off": False}, name="on"),
]
