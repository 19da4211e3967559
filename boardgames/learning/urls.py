from django.urls import path

from boardgames.learning import views

app_name = "learning"
urlpatterns = [
    path("games/<slug:slug>/rules/", views.rules, name="rules"),
    path("games/<slug:slug>/lesson/", views.lesson, name="lesson"),
]
