from django.urls import path
from django.views.generic import RedirectView

_not_yet = RedirectView.as_view(pattern_name="lobby:home")

app_name = "moderation"
urlpatterns = [
    path("report/", _not_yet, name="report"),
    path("standing/", _not_yet, name="standing"),
    path("moderation/", _not_yet, name="queue"),
    path("moderation/log/", _not_yet, name="log"),
]
