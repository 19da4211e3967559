from django.urls import path

from boardgames.editor import views

app_name = "editor"
urlpatterns = [path("games/<slug:slug>/editor/", views.editor, name="editor")]
