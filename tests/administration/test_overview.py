import os

import pytest
from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.administration import activity, checklist, health
from boardgames.backups import automatic
from boardgames.matches import due, filing
from boardgames.matches.models import Match
from boardgames.notifications.models import Device, Notification
from boardgames.schedule.models import Chore
from tests.playing import client_of, play_out, player, start

pytestmark = pytest.mark.django_db


def test_the_checklist_follows_the_site_and_goes_when_all_is_done(settings):
    chief = client_of(User.objects.create_superuser("chief"))
    assert "0 of 6 done" in chief.get("/administration/").text
    Policy(name="Attic").save()
    start()
    assert [step.done for step in checklist.steps()] == [True, True, False, True, True, False]
    settings.SITE_URL = "https://testserver"
    User.objects.filter(username="north").update(is_moderator=True)
    assert "Getting started" not in chief.get("/administration/").text


def test_activity_counts_each_match_and_player_once_in_their_week(time):
    for names in (("north", "south"), ("north", "east")):
        play_out(start(names=names))
    filing.file_all(Match.objects.all())
    time.passes(days=8)
    *_earlier, busy, quiet = activity.weeks()
    assert (busy.matches, busy.players, busy.new_members) == (2, 3, 3)
    assert (quiet.matches, quiet.players, quiet.new_members) == (0, 0, 0)


def states():
    return {finding.label: finding.state for finding in health.findings()}


@pytest.mark.sqlite_only
def test_health_tells_what_is_off_what_works_and_what_fails(settings, tmp_path, time):
    settings.DATA_DIR = tmp_path
    assert list(states().values()) == ["off", "off", "off", "good"]
    settings.MAIL_ENABLED = True
    automatic.folder().mkdir()
    (backup := automatic.folder() / "daily-1.backup").touch()
    os.utime(backup, (timezone.now().timestamp(),) * 2)
    device = Device.objects.create(user=player("north"), endpoint="x")
    chore = f"{due.__name__}.{due.forget_visits.__name__}"
    Chore.objects.create(name=chore, due_at=timezone.now())
    assert set(states().values()) == {"good"}
    time.passes(days=3)
    Device.objects.update(error="403")
    Notification.objects.create(user=device.user, mail_failures=1, mail_due_at=timezone.now())
    assert set(states().values()) == {"bad"}
