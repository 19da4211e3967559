from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from boardgames.accounts.models import Block, Policy, User
from boardgames.administration import invitations
from boardgames.club import due
from boardgames.club.models import LastSeen
from boardgames.matches import due as matches
from boardgames.matches import presence
from boardgames.matches.models import Presence
from boardgames.privacy.deleting import delete_account
from boardgames.ratings.models import Rating
from tests.playing import client_of, player, start
from tests.script import PASSWORD

pytestmark = pytest.mark.django_db


def listed(viewer="north", **query):
    page = (client_of(viewer) if viewer else Client()).get("/players/", query)
    return {member.player.username: member for member in page.context["members"]}


def visit(name, place=presence.ELSEWHERE, ended=-presence.LEASE):
    return Presence.objects.create(user=player(name), place=place, until=timezone.now() - ended)


def test_it_lists_accounts_with_those_online_first():
    match = start(names=("west", "south"))
    User.objects.create_user("passer", is_guest=True)
    delete_account(player("gone"))
    player("east")
    visit("west", match.code)
    visit("south")
    members = listed()
    assert list(members) == ["south", "west", "east", "north"]
    assert [name for name, one in members.items() if one.playing] == ["west"]


def test_the_search_takes_a_name_as_it_is_typed():
    player("Zoë-Lind")
    assert list(listed(q=" ZOE ")) == ["Zoë-Lind"]
    assert "No member has that name" in Client().get("/players/", {"q": "%"}).text


def test_a_page_costs_the_same_queries_however_many_it_shows(django_assert_max_num_queries):
    client = client_of(User.objects.create_superuser("chief"))
    for number in range(35):
        Rating.objects.create(user=player(f"player{number}"), slug="soluna", matches=1)
        visit(f"player{number}")
    with django_assert_max_num_queries(25):
        page = client.get("/players/")
    assert page.text.count("1500?") == len(page.context["members"]) == 30
    assert 'rel="next"' in page.text


def test_last_seen_outlasts_the_visits_and_is_for_members_alone(time):
    player("south")
    time.passes(86400 * 5)
    ended = visit("south", ended=timedelta(hours=1)).until
    due.note_visits(timezone.now())
    time.passes(86400 * 5)
    matches.forget_visits(timezone.now())
    assert not Presence.objects.exists()
    assert listed()["south"].last_seen == ended
    assert listed(None)["south"].last_seen is None


def test_a_member_can_hide_it_and_it_is_then_not_kept():
    visit("south", ended=timedelta(hours=1))
    due.note_visits(timezone.now())
    client_of("south").post("/accounts/last-seen/hide/")
    due.note_visits(timezone.now())
    assert listed()["south"].last_seen is None
    assert LastSeen.objects.get().at is None
    client_of("south").post("/accounts/last-seen/show/")
    assert listed()["south"].last_seen


def test_a_block_hides_whether_and_when_someone_is_here():
    visit("south")
    Block.objects.create(blocker=player("south"), blocked=player("north"))
    south = listed()["south"]
    assert (south.online, south.last_seen) == (False, None)


def test_only_administrators_see_who_came_by_which_invitation(client):
    Policy(registration="invitation").save()
    chief = User.objects.create_superuser("chief")
    client_of(chief).post("/administration/invitations/", {"uses": 2, "days": 1, "note": "Choir"})
    link = invitations.Invitation.objects.get()
    client.get(link.get_absolute_url())
    client.post(
        "/accounts/signup/", {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    )
    came_by = f"#{link.pk} Choir"
    invitations.revoke(chief, link)
    assert client_of(chief).get("/players/").text.count(came_by) == 1
    assert "Choir" not in client.get("/players/").text
