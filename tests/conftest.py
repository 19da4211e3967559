import pytest
from django.core.cache import cache

from boardgames.accounts.models import Policy
from boardgames.matches.sitetime import LastBeat
from tests.site import Site, copy_database


@pytest.fixture(autouse=True)
def _empty_cache():
    """Rate limits count in the cache, and would carry over from test to test."""
    cache.clear()
    Policy.forget()


@pytest.fixture(autouse=True)
def _new_process(monkeypatch):
    monkeypatch.setattr("boardgames.matches.sitetime.last", LastBeat())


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
    earlier = site.output
    yield site
    print(site.output.removeprefix(earlier))  # pytest shows it beside a failure.

pytest_plugins = ["tests.clocks", "tests.mail"]
