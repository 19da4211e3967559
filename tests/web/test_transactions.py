import logging
from functools import partial
from threading import Barrier

import pytest
from django.db import OperationalError, connection

from boardgames.accounts.models import User
from boardgames.operations.outages import is_outage
from boardgames.web.transactions import action, afterwards, writing
from tests.playing import at_once, player


@pytest.mark.django_db
def test_what_is_left_for_afterwards_waits_for_the_outermost_block_to_end_well():
    done = []
    with writing():
        with writing():
            afterwards(partial(done.append, "kept"))
        assert done == []

    @action
    def failing():
        afterwards(partial(done.append, "dropped"))
        raise RuntimeError

    with pytest.raises(RuntimeError):
        failing()
    assert done == ["kept"]


@pytest.mark.postgresql_only
@pytest.mark.django_db(transaction=True)
def test_a_deadlock_is_tried_again_and_logged_as_a_fault(caplog):
    keys, both_hold_one, tries = [player("north").pk, player("south").pk], Barrier(2), []

    @action
    def lock_both(first, second):
        tries.append(first)
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '20s'")
        User.objects.locked([first])
        if len(tries) <= 2:
            both_hold_one.wait(10)
        return list(User.objects.locked([second]))

    assert at_once(partial(lock_both, *keys), partial(lock_both, *keys[::-1])) == [
        keys[1:],
        keys[:1],
    ]
    [record] = caplog.records
    assert (record.levelno, record.exc_info[0]) == (logging.ERROR, OperationalError)
    assert not is_outage(record.exc_info[1])
