from concurrent.futures import Future
from random import Random

import pytest
from django.utils import timezone

from boardgames.matches import finishing
from boardgames.reviews import asking, explaining, judging
from boardgames.schedule import pools
from games.position import Position
from tests.playing import fresh, move, player, start


@pytest.fixture(autouse=True)
def child(monkeypatch):
    """Judges in this process. Each of `faults` fails one judgement; a None lets one pass."""

    class Child:
        faults = []
        real = pools.background

        def submit(self, function, *arguments):
            future = Future()
            if self.faults and (fault := self.faults.pop(0)):
                future.set_exception(fault)
            else:
                future.set_result(function(*arguments))
            return future

    monkeypatch.setattr(pools, "background", Child())
    monkeypatch.setattr(pools, "quick", pools.background)
    monkeypatch.setattr(pools, "analysis", pools.background)
    explaining.forget()
    return pools.background


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    draw, random = Position.draw_deal, Random(1)
    monkeypatch.setattr(Position, "draw_deal", lambda position, _: draw(position, random))


def resigned(slug="soluna", moves=4, **terms):
    match = start(slug, **terms)
    for _ in range(moves):
        match = move(match)
    finishing.resign(match.code, player("north"))
    return fresh(match)


def work():
    while judging.judge_a_chunk(timezone.now()):
        pass


def reviewed(match):
    review = asking.ask_for(match)
    work()
    review.refresh_from_db()
    return review


def replay_of(match):
    return f"/matches/{match.code}/replay/"


def review_of(match):
    return f"/matches/{match.code}/review/"
