import gzip

from django.http import StreamingHttpResponse

from boardgames.operations.serving.compression import CompressionMiddleware


def test_a_page_is_compressed(client, db):
    response = client.get("/accounts/login/", headers={"Accept-Encoding": "gzip"})
    assert b"<h1" in gzip.decompress(response.content)


def test_a_stream_passes_chunk_by_chunk(rf):
    middleware = CompressionMiddleware(lambda request: StreamingHttpResponse([b"one", b"two"]))
    response = middleware(rf.get("/", headers={"Accept-Encoding": "gzip"}))
    assert list(response) == [b"one", b"two"]
