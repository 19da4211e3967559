from django.urls import path

from boardgames.matches.pages import holiday_views, looking_back, views

app_name = "matches"
urlpatterns = [
    path("accounts/holiday/", holiday_views.holiday, name="holiday"),
    path("calls/", views.own_calls, name="calls"),
    path("matches/<slug:code>/", views.show, name="match"),
    path("matches/<slug:code>/move/", views.move, name="move"),
    path("matches/<slug:code>/reveal/", views.reveal, name="reveal"),
    path("matches/<slug:code>/earlier/", looking_back.earlier, name="earlier"),
    path("matches/<slug:code>/resign/", views.resign, name="resign"),
    path("matches/<slug:code>/cancel/", views.cancel, name="cancel"),
    path("matches/<slug:code>/give-time/", views.give_time, name="give_time"),
    path("matches/<slug:code>/record.json", views.record, name="record"),
]
