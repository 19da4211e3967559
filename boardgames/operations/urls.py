from django.urls import path

from boardgames.operations import robots, views

app_name = "operations"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("robots.txt", robots.robots, name="robots"),
    path("setup/<slug:token>/", views.become_administrator, name="first_administrator"),
]
