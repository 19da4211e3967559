from django.urls import path

from boardgames.api import gate, reference

app_name = "api"
urlpatterns = [
    path("api/", reference.page, name="reference"),
    # Named here too, where the server looks for the requests that go first.
    path("api/v1/matches/<slug:code>/move", gate.answer, name="move"),
]
