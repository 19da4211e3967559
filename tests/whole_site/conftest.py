from concurrent.futures import Future
from unittest.mock import Mock

import pytest
from asgiref.sync import sync_to_async
from django.db import DataError, connection, models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.models.signals import pre_save

from boardgames.puzzles import stock
from boardgames.schedule import pools
from tests.tournaments.events import here_and_now
from tests.whole_site.asking import Asker
from tests.whole_site.keeping import fresh_world


def _only_the_awaited(function, *arguments):
    """A request waits for a pairing or an explanation, and for nothing else that thinks."""
    module = getattr(function, "__module__", "")
    is_awaited = module.startswith(("boardgames.tournaments", "games.coaching", "games.review"))
    return here_and_now(function, *arguments) if is_awaited else Future()


@pytest.fixture
def asker(time, settings, monkeypatch, _as_strict_as_postgresql):
    settings.MAIL_ENABLED = True
    settings.SITE_URL = "http://testserver"
    settings.PUSH_HOSTS = ["push.test"]
    for pool in (pools.quick, pools.analysis, pools.background):
        monkeypatch.setattr(pool, "submit", _only_the_awaited)
    monkeypatch.setattr(stock, "searches", {})
    # The test client would copy every template's context, which no test here reads.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)
    # A download's own thread could not see a world that is never committed.
    for module in ("boardgames.history.exports", "boardgames.privacy.downloading"):
        monkeypatch.setattr(f"{module}.sync_to_async", lambda read, **_: sync_to_async(read))
        monkeypatch.setattr(f"{module}.connection", Mock())
    return Asker(*fresh_world())


@pytest.fixture
def _as_strict_as_postgresql(db):
    """SQLite takes a NUL, a long text and a large number where PostgreSQL raises."""

    def refuse_nul(execute, sql, params, many, context):
        if not many and any(isinstance(one, str) and "\0" in one for one in params or ()):
            raise DataError("A text holds a NUL.")
        return execute(sql, params, many, context)

    def refuse_what_does_not_fit(instance, **_):
        for field in instance._meta.concrete_fields:
            value = instance.__dict__.get(field.attname)
            limits = BaseDatabaseOperations.integer_field_ranges.get(field.get_internal_type())
            if limits and isinstance(value, int) and not limits[0] <= value <= limits[1]:
                raise DataError(f"{field} is out of range.")
            if isinstance(field, models.CharField) and len(value or "") > field.max_length:
                raise DataError(f"{field} is too long.")

    pre_save.connect(refuse_what_does_not_fit)
    with connection.execute_wrapper(refuse_nul):
        yield
    pre_save.disconnect(refuse_what_does_not_fit)
