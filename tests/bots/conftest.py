import pytest
from django.utils import timezone

from boardgames.bots import thinking
from boardgames.bots.models import Thought
from boardgames.schedule import pools
from tests.children import as_a_child_would


@pytest.fixture
def bots_think(monkeypatch):
    """Lets every bot have its say, in this process. tests/bots/test_served.py uses the children."""
    monkeypatch.setattr(pools.quick, "submit", as_a_child_would)
    monkeypatch.setattr(thinking, "LEAST_SECONDS", 0)
    thinker = thinking.Thinker()

    def think(rounds=20):
        for _ in range(rounds):
            if Thought.objects.exists():
                thinker.tend(timezone.now())

    return think
