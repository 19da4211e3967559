from django.urls import path

from boardgames.reviews import views

app_name = "reviews"
urlpatterns = [
    path("matches/<slug:code>/review/", views.review, name="review"),
    path("matches/<slug:code>/review/mistakes/", views.mistakes, name="mistakes"),
    path("matches/<slug:code>/review/<int:event>/", views.moment, name="moment"),
]
