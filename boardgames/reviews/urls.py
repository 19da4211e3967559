from django.urls import path

from boardgames.reviews import views

app_name = "reviews"
urlpatterns = [path("matches/<slug:code>/review/", views.review, name="review")]
