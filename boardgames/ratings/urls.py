from django.urls import path

from boardgames.ratings import views

app_name = "ratings"
urlpatterns = [path("leaderboards/", views.leaderboards, name="leaderboards")]
