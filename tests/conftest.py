import gc
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation

from boardgames.accounts.models import Policy
from boardgames.matches.storage.sitetime import LastBeat
from tests import migrated
from tests.migrated import copy_database
from tests.services.servers import PostgreSQL
from tests.site import Site

pytest_plugins = ["tests.clocks", "tests.mail"]

DATABASE_FIXTURES = {"db", "transactional_db"}
LONGEST = (
    "tests/whole_site/",
    "tests/stateful/",
    "tests/faults/",
    "tests/backups/",
    "tests/fixtures/",
    "tests/services/",
    "tests/browser/test_whole_matches.py",
    "tests/browser/test_other_browsers.py",
    "tests/browser/test_bots.py",
    "tests/browser/test_an_evening.py",
    "tests/browser/test_poor_connection.py",
)
"""They go first, so that no core stands idle at the end of a parallel run."""


def pytest_collection_modifyitems(config, items):
    """A run on PostgreSQL leaves out the tests that would not notice, and has some of its own."""
    wanted = _concerns_postgresql if connection.vendor == "postgresql" else _concerns_sqlite
    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = sorted(filter(wanted, items), key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not look at it, nor so often."""
    gc.freeze()
    gc.set_threshold(20_000)


def _concerns_sqlite(item):
    return not item.get_closest_marker("postgresql_only")


def _concerns_postgresql(item):
    if item.get_closest_marker("sqlite_only") or item.get_closest_marker("one_database"):
        return False
    return item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Django is to use the copy that it finds, which is thrown away with its folder."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    name = connection.settings_dict["TEST"]["NAME"]
    if connection.vendor != "postgresql":
        migrated.sqlite(Path(name))
        yield
        return
    with PostgreSQL(durable=False) as server:
        connection.settings_dict["OPTIONS"].pop("host")
        connection.settings_dict.update(HOST="127.0.0.1", PORT=server.port)
        migrated.postgresql(server, name or "test_site")
        yield


@pytest.fixture(autouse=True)
def _empty_cache(monkeypatch):
    """Rate limits count in the cache, and would carry over from test to test."""
    cache.clear()
    Policy.forget()
    # On a slow machine it would be read again amid the queries that a test counts.
    monkeypatch.setattr(Policy, "CACHE_SECONDS", 3600)


@pytest.fixture(autouse=True)
def _back_to_english():
    """A request leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _new_process(monkeypatch):
    monkeypatch.setattr("boardgames.matches.storage.sitetime.last", LastBeat())


@pytest.fixture(scope="session")
def _shared_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    site.start()
    copy_database(site.database, site.data_dir / "empty.sqlite3")
    yield site
    site.kill()


@pytest.fixture
def site(_shared_site):
    """A running site with an empty database. Tests share its process, since a start is slow."""
    site = _shared_site
    copy_database(site.data_dir / "empty.sqlite3", site.database)
    if not site.running:
        site.start()
    site.forget_output()
    yield site
    print(site.output)  # pytest shows it beside a failure.


@pytest.fixture
def new_site(tmp_path):
    """A site of the test's own, whose log holds nothing that an earlier test set going."""
    site = Site(tmp_path)
    site.start()
    yield site
    site.kill()
