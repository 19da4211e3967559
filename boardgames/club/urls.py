from django.urls import path

from boardgames.club import views

app_name = "club"
urlpatterns = [
    path("players/", views.member_list, name="members"),
    path("accounts/last-seen/hide/", views.last_seen, {"hidden": True}, name="hide_last_seen"),
    path("accounts/last-seen/show/", views.last_seen, {"hidden": False}, name="show_last_seen"),
]
