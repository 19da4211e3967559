import pytest
from django.core.cache import caches

from boardgames.analysis import looks, searching
from boardgames.schedule import pools
from tests.children import as_a_child_would


class Threads(list):
    """The searcher's threads, which run only when a test says so."""

    def __call__(self, target, **_):
        self.append(target)
        return self

    def start(self):
        pass

    def run(self):
        while self:
            self.pop()()


@pytest.fixture(autouse=True)
def threads(monkeypatch):
    caches["marks"].clear()
    looks._waiting.clear()
    looks._moments.cache_clear()
    monkeypatch.setattr(pools.analysis, "submit", as_a_child_would)
    monkeypatch.setattr(searching, "searcher", searching.Searcher())
    monkeypatch.setattr(searching, "Thread", held := Threads())
    return held
