"""The site's routes, and streams that tell how far they got."""

import asyncio
from collections import defaultdict

from django.http import JsonResponse, StreamingHttpResponse
from django.urls import include, path

CHUNK = b"x" * 64 * 1024
CHUNKS = 1024
streams = defaultdict(lambda: {"chunks": 0, "ended": False})


async def quiet(progress):
    yield b"hello"
    await asyncio.Event().wait()


async def large(progress):
    for _ in range(CHUNKS):
        progress["chunks"] += 1
        yield CHUNK


async def broken(progress):
    yield b"hello"
    raise RuntimeError("The stream broke")


def stream(request, kind, name):
    async def watched(progress):
        try:
            async for chunk in {"quiet": quiet, "large": large, "broken": broken}[kind](progress):
                yield chunk
        finally:
            progress["ended"] = True

    return StreamingHttpResponse(watched(streams[name]))


urlpatterns = [
    path("stream/<kind>/<name>/", stream),
    path("progress/<name>/", lambda request, name: JsonResponse(streams[name])),
    path("", include("boardgames.urls")),
]
