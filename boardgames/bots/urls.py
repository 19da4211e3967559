from django.urls import path

from boardgames.bots import views

app_name = "bots"
urlpatterns = [
    path("matches/<slug:code>/hint/", views.hint, name="hint"),
    path("matches/<slug:code>/take-back/", views.take_back, name="take_back"),
    path("matches/<slug:code>/try-again/", views.try_again, name="try_again"),
]
