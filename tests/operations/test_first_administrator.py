import pytest

from boardgames.accounts.models import User
from boardgames.operations.first_administrator import issue_link
from boardgames.operations.models import Installation

pytestmark = pytest.mark.django_db
FORM = {"username": "admin", "password1": "seven discs at dusk", "password2": "seven discs at dusk"}


def administrators():
    return [user.username for user in User.objects.filter(is_superuser=True, is_staff=True)]


def test_a_player_who_is_logged_in_becomes_the_administrator_by_posting(client):
    client.force_login(User.objects.create_user("north"))
    link = issue_link()
    assert "Make north the administrator" in client.get(link).text
    assert administrators() == []
    assert client.post(link).url == "/administration/"
    assert administrators() == ["north"]


@pytest.mark.parametrize(
    "mistake", [{"password2": "other"}, {"username": "NORTH"}, {"username": "a\0b"}]
)
def test_a_mistake_in_the_form_does_not_spend_the_link(client, mistake):
    User.objects.create_user("north")
    link = issue_link()
    assert "errorlist" in client.post(link, FORM | mistake).text
    client.post(link, FORM)
    assert administrators() == ["admin"]


def test_a_used_link_stays_spent_when_the_administrator_is_gone(client):
    link = issue_link()
    client.post(link, FORM)
    User.objects.update(is_active=False)
    assert client.post(link, FORM | {"username": "north"}).status_code == 404
    assert client.get(issue_link()).status_code == 200
    assert client.get(link).status_code == 404


def test_a_second_start_leaves_the_link_as_it_is(client):
    first, second = issue_link(), issue_link()
    assert first == second
    assert client.get(first).status_code == 200


def test_an_administrator_made_another_way_voids_the_link(client):
    link = issue_link()
    User.objects.create_superuser("north")
    assert client.post(link, FORM).status_code == 404
    assert issue_link() is None


def test_the_database_alone_does_not_give_the_link_away(settings):
    link = issue_link()
    assert link.split("/")[2] not in str(Installation.objects.values().get())
    settings.SECRET_KEY = "another key"
    assert issue_link() != link
