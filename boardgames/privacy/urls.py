from django.urls import path

from boardgames.privacy import views

app_name = "privacy"

urlpatterns = [
    path("privacy/", views.about, name="about"),
    path("privacy/download/", views.download, name="download"),
    path("privacy/delete/", views.delete, name="delete"),
]
