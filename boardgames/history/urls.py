from django.urls import path

from boardgames.history import views

app_name = "history"
urlpatterns = [
    path("recent/", views.recent, name="recent"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("players/<str:name>/matches/", views.matches, name="matches"),
    path("players/<str:name>/matches.csv", views.export, {"extension": "csv"}, name="csv"),
    path("players/<str:name>/matches.jsonl", views.export, {"extension": "jsonl"}, name="jsonl"),
]
