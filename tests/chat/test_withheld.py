"""What was hidden from a player stays hidden."""

from importlib import import_module

import pytest
from django.apps import apps

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.chat.models import Delivery
from boardgames.lobby import blocking
from tests.accounts.visiting import sign_up
from tests.chat.test_talking import say, seen
from tests.playing import client_of, player, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def with_a_guest():
    User.objects.create_user("south", is_guest=True)
    match = start()
    say(match, "north", phrase="hello")
    return match, say(match, "north", "typed")


def test_a_guest_who_signs_up_reads_only_what_is_typed_afterwards(with_a_guest):
    match, typed = with_a_guest
    south = client_of("south")
    sign_up(south, "south")
    say(match, "north", "welcome")
    assert seen(match, "south") == ["Hello!", "welcome"]
    assert south.get(f"/report/?message={typed.pk}").status_code == 422


def test_a_guest_who_logs_in_does_not_read_it_either(with_a_guest):
    match, _ = with_a_guest
    guests.merge(player("south"), player("east"))
    assert seen(match, "east") == ["Hello!"]


def test_unblocking_shows_neither_side_what_was_said_meanwhile():
    match = start()
    say(match, "south", "before")
    blocking.block(player("north"), player("south"))
    say(match, "north", "n")
    say(match, "south", "s")
    blocking.unblock(player("north"), player("south"))
    assert (seen(match, "north"), seen(match, "south")) == (["before", "n"], ["before", "s"])


def test_an_upgrade_notes_what_is_hidden_at_that_moment(with_a_guest, time):
    other = start(names=["east", "west"])
    say(other, "east", "before")
    time.passes(1)
    blocking.block(player("east"), player("west"))
    say(other, "east", "after")
    rows = Delivery.objects.values_list("message__text", "reader__username", "shown")
    Delivery.objects.all().delete()
    import_module("boardgames.chat.migrations.0003_withheld_so_far").note_withheld(apps, None)
    assert set(rows) == {("typed", "south", False), ("after", "west", False)}
