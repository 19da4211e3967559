"""Players take turns at the bots, and those who are present go first."""

from concurrent.futures import Future
from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.bots import thinking
from boardgames.bots.models import Thought
from boardgames.matches.models import Presence
from boardgames.schedule import pools
from tests.playing import bot_account, fresh, move, open_table, player

pytestmark = pytest.mark.django_db


class Bots(thinking.Thinker):
    """With children that think until they are told to stop."""

    def begun(self, seconds_later=0):
        """The hosts for whom thoughts begin."""
        before = set(self.pondering)
        self.tend(timezone.now() + timedelta(seconds=seconds_later))
        new = [each for key, each in self.pondering.items() if key not in before]
        return [each.thought.match.host.username for each in new]

    def one_after_another(self, count, seconds_each=0):
        hosts = []
        for number in range(count):
            hosts += self.begun(number * seconds_each)
            Thought.objects.filter(pk__in=self.pondering).delete()
            self.pondering.clear()
        return hosts


@pytest.fixture
def bots(monkeypatch):
    monkeypatch.setattr(pools.quick, "submit", lambda *_: Future())
    monkeypatch.setattr(pools.quick, "size", 1)
    return Bots()


def awaits_bots(name, matches=1, *, present=False):
    for _ in range(matches):
        match = fresh(open_table(host=name, bots=(1,)))
        if match.to_move == [0]:
            move(match)
        if present:
            until = timezone.now() + timedelta(minutes=1)
            Presence.objects.create(user=player(name), place=match.code, until=until)


@pytest.mark.parametrize("present", [True, False])
def test_a_player_with_many_matches_gets_one_turn_like_any_other(bots, present):
    awaits_bots("north", 6, present=present)
    awaits_bots("south", 2, present=present)
    assert bots.one_after_another(5) == ["north", "south", "north", "south", "north"]


def test_a_player_at_the_table_goes_before_those_who_left(bots):
    awaits_bots("north", 3)
    awaits_bots("south", 2, present=True)
    assert bots.one_after_another(3) == ["south", "south", "north"]


def test_a_person_goes_before_programs_that_stream(bots):
    for name in ("robby", "marvin"):
        awaits_bots(bot_account(name).username, present=True)
    awaits_bots("south", 2, present=True)
    assert bots.one_after_another(3) == ["south", "south", "robby"]


def test_a_player_with_no_socket_is_not_passed_over_for_ever(bots):
    awaits_bots("north", 2)
    awaits_bots("south", 4, present=True)
    assert bots.one_after_another(4, seconds_each=3) == ["south", "south", "north", "south"]


def test_those_who_left_keep_no_more_than_half_of_the_children_busy(bots, monkeypatch):
    monkeypatch.setattr(pools.quick, "size", 4)
    for name in ("north", "east", "west"):
        awaits_bots(name, 2)
    assert bots.begun() == ["north", "east"]
    awaits_bots("south", present=True)
    assert bots.begun() == ["south"]


def test_a_player_has_only_a_few_moves_under_way(bots, monkeypatch):
    monkeypatch.setattr(pools.quick, "size", 9)
    awaits_bots("north", thinking.MOST_FOR_A_PLAYER + 1, present=True)
    assert bots.begun() == ["north"] * thinking.MOST_FOR_A_PLAYER
