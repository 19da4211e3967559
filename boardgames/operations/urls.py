from django.urls import path

from boardgames.operations import views

app_name = "operations"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("setup/<slug:token>/", views.become_administrator, name="first_administrator"),
]
