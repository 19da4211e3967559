from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from boardgames.puzzles import stock
from boardgames.schedule import pools
from games import puzzling
from tests.children import as_a_child_would


@cache
def searched(starts, *arguments):
    """Every test has the same seeds, so most can share their searches."""
    return as_a_child_would(puzzling.search, *arguments)


@pytest.fixture(autouse=True)
def work(monkeypatch, time):
    """Does the children's work here, seeded, and lists it. The browser test uses real children."""
    asked = []

    def at_once(function, *arguments):
        asked.append(function.__name__)
        if function is puzzling.search:
            return searched(puzzling.STARTS_PER_SEARCH, *arguments)
        return as_a_child_would(function, *arguments)

    for pool in (pools.quick, pools.analysis, pools.background):
        monkeypatch.setattr(pool, "submit", at_once)
    monkeypatch.setattr(stock, "searches", {})
    monkeypatch.setattr(stock, "secrets", SimpleNamespace(randbits=Random(0).getrandbits))
    return asked


@pytest.fixture
def short_searches(monkeypatch):
    """For games whose puzzles are slow to find, so that a test does not fill their stock."""
    monkeypatch.setattr("games.puzzling.STARTS_PER_SEARCH", 1)
