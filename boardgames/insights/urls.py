from django.urls import path

from boardgames.insights import views

app_name = "insights"
urlpatterns = [path("games/<slug:slug>/insights/", views.insights, name="insights")]
