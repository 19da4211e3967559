"""Compresses pages and fragments. Static files are compressed when they are collected."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Leaves streams alone.

    Django holds a synchronous stream back until zlib's buffer fills. It makes each chunk of an
    asynchronous one a gzip file of its own, and some clients read only the first.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)
