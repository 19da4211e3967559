from django.urls import path

from boardgames.privacy import views

app_name = "privacy"

urlpatterns = [
    path("privacy/", views.about, name="about"),
    path("privacy/download/", views.download, name="download"),
    path("privacy/delete/", views.delete, name="delete"),
    path("accounts/bots/<int:number>/delete/", views.delete_bot, name="delete_bot"),
    # This stands before the profile of the same path.
    path("players/deleted-<int:number>/", views.deleted_player, name="deleted_player"),
]
