from django.urls import path

from boardgames.api import gate

app_name = "api"
urlpatterns = [
    # Named here too, where the server looks for the requests that go first.
    path("api/v1/matches/<slug:code>/move", gate.answer, name="move"),
]
