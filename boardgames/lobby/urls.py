from django.urls import path

from boardgames.lobby import manifest, views

app_name = "lobby"
urlpatterns = [
    path("", views.home, name="home"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("games/<slug:slug>/", views.game_page, name="game"),
    path("games/<slug:slug>/tables/", views.open_table, name="open_table"),
    path("matches/<slug:code>/join/", views.join, name="join"),
    path("matches/<slug:code>/leave/", views.leave, name="leave"),
    path("matches/<slug:code>/decline/", views.decline, name="decline"),
    path("matches/<slug:code>/rematch/", views.rematch, name="rematch"),
]
