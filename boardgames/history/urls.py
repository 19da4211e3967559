from django.urls import path

from boardgames.history import views

app_name = "history"
urlpatterns = [path("players/<str:name>/", views.profile, name="profile")]
