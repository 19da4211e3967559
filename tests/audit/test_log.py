import pytest

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.audit.models import Entry, Sealed
from tests.playing import client_of, player

pytestmark = pytest.mark.django_db


def test_what_is_done_in_the_django_admin_is_logged():
    keeper, north = User.objects.create_superuser("keeper"), player("north")
    action = {"action": "deactivate", "_selected_action": north.pk}
    client_of(keeper).post("/admin/accounts/user/", action)
    entry = Entry.objects.get()
    assert (entry.actor, entry.action, entry.player) == (keeper, log.ADMIN_CHANGED, north)


def test_the_log_only_grows():
    entry = log.record(None, log.ADMIN_CHANGED)
    for change in (entry.save, entry.delete, Entry.objects.all().delete, Entry.objects.update):
        with pytest.raises(Sealed):
            change()
