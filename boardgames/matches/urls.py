from django.urls import path

from boardgames.matches.pages import views

app_name = "matches"
urlpatterns = [
    path("calls/", views.own_calls, name="calls"),
    path("matches/<slug:code>/", views.show, name="match"),
    path("matches/<slug:code>/move/", views.move, name="move"),
    path("matches/<slug:code>/resign/", views.resign, name="resign"),
    path("matches/<slug:code>/cancel/", views.cancel, name="cancel"),
    path("matches/<slug:code>/give-time/", views.give_time, name="give_time"),
    path("matches/<slug:code>/record.json", views.record, name="record"),
]
