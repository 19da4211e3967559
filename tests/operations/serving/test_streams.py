"""Streamed answers on the real server."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.request import urlopen

import pytest

from tests.faults.straining import eventually
from tests.operations.serving.streaming_urls import CHUNK, CHUNKS
from tests.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = "tests.operations.serving.streaming_settings"
    site = Site(tmp_path_factory.mktemp("streams"), DJANGO_SETTINGS_MODULE=settings)
    site.start()
    yield site
    site.kill()


@contextmanager
def opened(site, kind, name):
    site.forget_output()
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request("GET", f"/stream/{kind}/{name}/")
        yield connection.getresponse()


def progress(site, name):
    with urlopen(f"{site.url}/progress/{name}/") as answer:
        return json.load(answer)


@pytest.mark.parametrize("kind", ["quiet", "large"])
def test_a_stream_stops_when_its_client_leaves(site, kind):
    with opened(site, kind, kind) as answer:
        answer.read(5)
        assert not progress(site, kind)["ended"]
    eventually(lambda: progress(site, kind)["ended"])
    assert progress(site, kind)["chunks"] < CHUNKS
    assert site.output == ""  # daphne warns of one that it had to kill.


def test_a_stream_waits_for_a_slow_reader_and_then_arrives_whole(site):
    with opened(site, "large", "slow") as answer:
        assert progress(site, "slow")["chunks"] < CHUNKS
        assert len(answer.read()) == CHUNKS * len(CHUNK)
    assert site.output == ""


def test_a_fault_in_a_stream_is_logged(site):
    with opened(site, "broken", "broken"):
        eventually(lambda: "RuntimeError: The stream broke" in site.output)
