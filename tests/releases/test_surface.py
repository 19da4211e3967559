"""A program written against a release keeps working."""

import pytest
from django.utils.module_loading import autodiscover_modules

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.operations import first_administrator
from boardgames.operations.models import Installation
from boardgames.schedule import jobs
from tests.releases import offered
from tests.releases.promises import fault_in_arguments, fault_in_name, promised


def test_every_name_takes_the_arguments_that_it_took():
    names = promised("name")
    assert len(names) >= 1863
    assert [fault for words in names if (fault := fault_in_name(*words))] == []


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (lambda code, text="", *, waited=0, more=1: 0, ""),
        (lambda code, text="": 0, "no longer takes waited"),
        (lambda text, code="", *, waited=0: 0, "takes code in another place"),
        (lambda code, text, *, waited=0: 0, "cannot be called as before"),
        (lambda code, text="", *, waited=0, more: 0, "cannot be called as before"),
        (lambda code, *, text="", waited=0: 0, "cannot be called as before"),
    ],
)
def test_the_check_sees_each_kind_of_break(now, fault):
    assert fault_in_arguments(now, ("code", "text?", "=waited?")).partition(":")[0] == fault


def test_the_check_sees_a_name_that_is_gone():
    assert "is gone" in fault_in_name("boardgames.matches.playing:cheat")


def test_every_route_is_still_there():
    routes = {path for [path] in promised("route")}
    assert len(routes) >= 110
    assert routes - set(offered.routes()) == set()


@pytest.mark.parametrize("command", sorted({command for command, _ in promised("flag")}))
def test_a_command_takes_the_flags_that_it_took(command):
    assert {flag for name, flag in promised("flag") if name == command} <= offered.flags(command)


@pytest.mark.django_db
def test_links_are_signed_as_they_were(settings):
    settings.SECRET_KEY = "a key"
    Installation.objects.create(pk=1, setup_nonce="nonce")
    assert guests.key_of(User(pk=7, password="!secret")) == "305b2e97f382da4849b6e82610a38fc9"
    assert first_administrator.is_open("66fbbe39235de4a51fc527bc0a8979c2ff8a0301")


def test_the_daily_backup_keeps_its_stored_due_time():
    autodiscover_modules("due")
    assert "boardgames.backups.due.back_up_daily" in jobs.chores
