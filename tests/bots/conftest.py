from concurrent.futures import Future

import pytest
from django.utils import timezone

from boardgames.bots import thinking
from boardgames.bots.models import Thought
from boardgames.schedule import pools


@pytest.fixture
def bots_think(monkeypatch):
    """Lets every bot have its say, in this process. tests/bots/test_served.py uses the children."""

    def at_once(function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future

    monkeypatch.setattr(pools.quick, "submit", at_once)
    monkeypatch.setattr(thinking, "LEAST_SECONDS", 0)
    thinker = thinking.Thinker()

    def think(rounds=20):
        for _ in range(rounds):
            if Thought.objects.exists():
                thinker.tend(timezone.now())

    return think
