from django.urls import path

from boardgames.replays import views

app_name = "replays"
urlpatterns = [
    path("matches/<slug:code>/replay/", views.match, name="match"),
    path("replays/", views.upload, name="upload"),
    path("replays/<slug:key>/", views.uploaded, name="uploaded"),
]
