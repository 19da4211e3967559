from contextlib import ExitStack

import pytest
from django.db import transaction

from boardgames.accounts.models import User
from boardgames.web import precedence
from boardgames.web.transactions import writing

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr(precedence, "_moves", precedence._Moves())
    monkeypatch.setattr(precedence.time, "sleep", pauses.append)
    return pauses


def test_a_page_pauses_for_a_move_but_not_for_ever(pauses):
    with precedence.going_first(), precedence.giving_way():
        for _ in range(3):
            User.objects.count()
    assert sum(pauses) == pytest.approx(precedence.MOST_PAUSE_SECONDS, rel=0.05)


def test_a_page_does_not_pause_with_no_move_under_way(pauses):
    with precedence.giving_way():
        User.objects.count()
    assert pauses == []


def test_a_transaction_never_pauses(pauses):
    with precedence.giving_way(), transaction.atomic(), precedence.going_first():
        User.objects.count()
    assert pauses == []


def test_a_commit_hook_never_pauses_as_it_still_holds_the_write_lock(pauses):
    with ExitStack() as later, precedence.giving_way(), writing():
        later.enter_context(precedence.going_first())
        transaction.on_commit(User.objects.count)
    assert pauses == []
