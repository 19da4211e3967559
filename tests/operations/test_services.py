"""The settings and the starts of a site that shares its data."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from boardgames.operations import starting
from boardgames.settings import environment as read
from boardgames.settings import services
from tests.site import Site

READERS = {"DATABASE_URL": services.postgresql, "REDIS_URL": services.redis_url}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "sqlite:///hunter2"),
        ("DATABASE_URL", "postgres://me:hunter2@db.test"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db.test/games"),
        ("DATABASE_URL", "postgres://me:12/hunter2@db.test/games"),
        ("REDIS_URL", "redis.test:6379"),
        ("REDIS_URL", "redis://:hunter2@"),
        ("REDIS_URL", "redis://:hunter2@redis.test?colour=red"),
    ],
)
def test_a_bad_url_is_refused_without_repeating_it(environment, name, value):
    environment(**{name: value})
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
        READERS[name]()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("name", READERS)
def test_a_missing_extra_is_named(environment, monkeypatch, name):
    environment(DATABASE_URL="postgres://db.test/games", REDIS_URL="redis://redis.test")
    monkeypatch.setattr(services, "find_spec", lambda module: None)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} needs the extra named scale"):
        READERS[name]()


def test_a_databases_password_is_unquoted_and_its_options_win(environment):
    environment(DATABASE_URL="postgres://me:p%2Fw@db.test/games?connect_timeout=9")
    database = services.postgresql()
    assert (database["PASSWORD"], database["OPTIONS"]["connect_timeout"]) == ("p/w", 9)


def test_a_weak_key_is_refused(environment, tmp_path):
    environment(BOARDGAMES_SECRET_KEY="hunter2")
    with pytest.raises(ImproperlyConfigured, match="at least 50"):
        read.secret_key(tmp_path)


def test_a_second_serve_without_redis_is_refused(site):
    done = site.run("serve", "--port", "0")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "already running this site" in line) == (1, True)


def test_a_separate_worker_without_redis_is_refused():
    with pytest.raises(CommandError, match="needs REDIS_URL"), starting.running(whole_site=False):
        pass


def test_the_deployment_checks_pass_with_an_https_address(tmp_path):
    site = Site(
        tmp_path, BOARDGAMES_URL="https://games.test", DJANGO_SETTINGS_MODULE="boardgames.settings"
    )
    assert "no issues (2 silenced)" in site.manage("check", "--deploy", "--fail-level", "WARNING")
