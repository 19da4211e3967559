"""The site's routes. A request to `...?hold=FILE` keeps its thread until that file exists."""

import time
from pathlib import Path

from django.urls import include, path

urlpatterns = [path("", include("boardgames.urls"))]


def hold(get_response):
    def middleware(request):
        if name := request.GET.get("hold"):
            Path(f"{name}.reached").touch()
            while not Path(name).exists():
                time.sleep(0.02)
        return get_response(request)

    return middleware
