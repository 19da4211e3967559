from django.urls import path

from boardgames.analysis import views

app_name = "analysis"
urlpatterns = [
    path("games/<slug:slug>/analysis/", views.board, name="board"),
    path("games/<slug:slug>/analysis/marks/", views.marks, name="marks"),
]
