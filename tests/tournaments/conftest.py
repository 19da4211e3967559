import pytest

from boardgames.schedule import pools
from tests.tournaments.events import here_and_now


@pytest.fixture(autouse=True)
def _no_children(monkeypatch):
    """test_served.py pairs in a real one."""
    monkeypatch.setattr(pools.quick, "submit", here_and_now)
