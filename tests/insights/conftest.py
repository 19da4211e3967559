from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.insights import catching_up
from boardgames.reviews import judging
from tests.history.conftest import finished
from tests.playing import client_of
from tests.reviews.conftest import _seeded_deals, child

__all__ = ["_seeded_deals", "child", "finished"]


def look(name="north", slug="soluna"):
    response = client_of(name).get(f"/games/{slug}/insights/")
    assert response.status_code == 200
    return response


def later():
    return timezone.now() + judging.SETTLING + timedelta(seconds=1)


@pytest.fixture
def work(django_capture_on_commit_callbacks):
    """The reviews' lane, until it has nothing to do."""

    def run():
        while True:
            with django_capture_on_commit_callbacks(execute=True):
                if not (catching_up.serve_one(timezone.now()) or judging.judge_a_chunk(later())):
                    return

    return run
