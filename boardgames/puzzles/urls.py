from django.urls import path

from boardgames.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("puzzles/", views.home, name="home"),
    path("puzzles/daily/", views.daily, name="daily"),
    path("puzzles/next/", views.following, name="next"),
    path("puzzles/<int:number>/", views.numbered, name="puzzle"),
    path("puzzles/mistakes/", views.own_mistakes, name="mistakes"),
    path("puzzles/mistakes/next/", views.next_mistake, name="next_mistake"),
    path("puzzles/mistakes/<slug:code>/<int:event>/", views.mistake, name="mistake"),
]
