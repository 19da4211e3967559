"""Who gets in, and what becomes of those who are banned, deleted or merged."""

import pytest
from django.test import Client
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import FOR_GOOD, Block, Policy, User
from boardgames.lobby.due import clear_unused_guests
from boardgames.matches import starting
from boardgames.moderation import sanctioning
from boardgames.privacy import merging
from boardgames.privacy.deleting import delete_account
from boardgames.tournaments import models
from tests.playing import client_of, player, start
from tests.tournaments.events import Event, lose, work

pytestmark = pytest.mark.django_db


def enter_as_a_guest(event, nickname="passer"):
    event.post("join", Client(), nickname=nickname)
    return player(nickname)


def ban(name):
    warden = User.objects.create_user("warden", is_moderator=True)
    sanctioning.impose(warden, player(name), "ban", "Rude.", until=FOR_GOOD)


def test_a_visitor_enters_a_casual_one_with_a_nickname():
    event = Event(0)
    assert enter_as_a_guest(event).is_guest
    assert list(event.points) == ["passer"]


def test_a_visitor_who_is_refused_becomes_no_guest():
    assert Event(0, rated="on").refused("join", 403, Client(), nickname="Ann") == "account_needed"
    Policy(guests_allowed=False).save()
    assert Event(0).refused("join", 403, Client(), nickname="Ann") == "guests_off"
    assert not User.objects.filter(is_guest=True).exists()


def test_joining_or_withdrawing_twice_counts_once():
    event = Event(1)
    for action, names in [("join", ["north"]), ("withdraw", []), ("join", ["north"])]:
        event.post(action, "north")
        event.post(action, "north")
        assert list(event.points) == names


def test_a_full_one_takes_nobody_until_someone_leaves(monkeypatch):
    monkeypatch.setattr(models, "MAX_IN_A_ROUND_ROBIN", 2)
    event = Event(2, format="round-robin")
    assert event.refused("join", 409, "east") == "tournament_full"
    assert event.refused("entrants", 409, name="Old Tom") == "tournament_full"
    event.post("withdraw", "north")
    event.post("join", "east")


def test_an_invitation_enters_nobody():
    event = Event(2, boards="real")
    event.post("invite", player=player("east").username)
    assert "east" not in str(event.start().json)
    assert event.acts == ["host invited east."]
    event.post("join", "east")
    assert "east" in event.points
    assert not player("east").notifications.unread().exists()


def test_a_block_stops_an_invitation():
    event = Event(0)
    Block.objects.create(blocker=player("east"), blocked=player("host"))
    assert event.refused("invite", 403, player="east") == "player_unavailable"


def test_one_who_is_removed_comes_back_only_by_invitation():
    event = Event(1)
    event.post("remove", entrant=event.entrant("north").id)
    event.post("withdraw", "north")
    assert event.refused("join", 403, "north") == "removed"
    event.post("invite", player="north")
    event.post("join", "north")
    assert event.acts == ["host invited north.", "host removed north."]


def test_one_with_no_device_comes_back_by_name_with_their_points():
    event = Event(1, rounds=2)
    event.post("entrants", name="Old Tom")
    event.start().settle("2,1")
    event.post("remove", entrant=event.entrant("Old Tom").id)
    event.post("entrants", name="old tom")
    assert event.points == {"Old Tom": 1, "north": 0}


@pytest.mark.parametrize("boards", ["online", "real"])
@pytest.mark.parametrize(
    "go", [ban, lambda name: delete_account(player(name))], ids=["ban", "delete"]
)
def test_a_ban_or_a_deletion_gives_the_opponent_the_table_and_wedges_nothing(boards, go):
    event = Event(3, boards=boards, pause=0).start()
    gone, stays = event.tables[0]["players"]
    go(gone)
    work()
    first, second = event.json["rounds"]
    assert first["tables"][0]["points"] == [0, 1]
    assert set(second["tables"][0]["players"]) == {stays, *first["byes"]}


def test_one_who_is_barred_from_rated_play_sits_out_of_a_rated_one():
    event = Event(3, rated="on")
    User.objects.filter(username="north").update(unpaired_until=FOR_GOOD)
    assert set(event.start().tables[0]["players"]) == {"south", "east"}
    assert event.refused("join", 403, "north") == "barred"


def test_one_with_no_room_for_a_match_gives_a_walkover(monkeypatch):
    start(names=("north", "gold"))
    monkeypatch.setattr(starting, "MAX_MATCHES_IN_PLAY", 1)
    assert Event(2).start().points == {"south": 1, "north": 0}


def test_one_that_has_not_started_is_cancelled_when_its_organiser_goes():
    event = Event(2)
    delete_account(player("host"))
    work()
    assert event.json["status"] == "cancelled"


def test_one_that_is_under_way_goes_on_without_its_organiser(time):
    event = Event(3)
    event.post("entrants", name="Old Tom")
    event.start()
    ban("host")
    work()
    event.play_round()
    time.passes(models.USUAL_PAUSE)
    work()
    assert len(event.json["rounds"]) == 2


def test_a_guest_who_logs_in_during_a_match_plays_on_as_the_account():
    event = Event(1, rounds=2, pause=0)
    guest = enter_as_a_guest(event)
    event.start()
    guests.merge(guest, player("gold"))
    lose(event.tables[0], "north")
    work()
    assert event.points == {"gold": 1, "north": 0}
    assert event.table_of("gold")["match"]


def test_a_table_waits_for_a_merge_that_was_cut_off(time):
    event = Event(1)
    guest = enter_as_a_guest(event)
    merging._close(guest, player("gold"))
    assert event.start().tables[0]["points"] is None
    time.passes(minutes=3)
    merging.resume(timezone.now())
    work()
    assert event.table_of("gold")["match"]


def test_a_guest_and_their_account_who_both_entered_become_one_entrant():
    event = Event(2)
    guest = enter_as_a_guest(event)
    event.post("preview")
    guests.merge(guest, player("north"))
    assert set(event.start().points) == {"north", "south"}


@pytest.mark.parametrize("boards", ["online", "real"])
def test_a_guest_who_logs_in_as_their_own_opponent_wedges_nothing(boards):
    event = Event(1, boards=boards)
    guest = enter_as_a_guest(event)
    event.start()
    guests.merge(guest, player("north"))
    work()
    assert (event.json["status"], event.points) == ("over", {"north": 1, "passer": 0})


def test_logging_in_does_not_undo_a_removal():
    event = Event(0)
    guest = enter_as_a_guest(event)
    event.post("remove", entrant=event.entrant("passer").id)
    guests.merge(guest, player("gold"))
    assert event.refused("join", 403, client_of("gold")) == "removed"


def test_a_guest_who_has_entered_is_not_cleared_away(time):
    event = Event(0)
    enter_as_a_guest(event)
    time.passes(days=8)
    clear_unused_guests(timezone.now())
    assert list(event.points) == ["passer"]
