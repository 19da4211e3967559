import pytest
from django.test import Client

from boardgames.accounts.models import Policy, User
from boardgames.tournaments import entering
from boardgames.tournaments.models import State, Table
from tests.playing import HTMX, client_of, fresh, open_table, play_out, player, start
from tests.tournaments.events import Event, here_and_now

pytestmark = pytest.mark.django_db
LOGIN = "/accounts/login/"


@pytest.fixture(autouse=True)
def _members_only(db):
    Policy(members_only=True).save()


def guest(name="passer"):
    return User.objects.create_user(name, is_guest=True)


def test_a_members_link_seats_a_guest_who_then_sees_that_table_alone(client):
    table, other = open_table(), start(names=("east", "west"))
    page = client.get(table.get_absolute_url(), follow=True)
    assert f'action="{table.get_absolute_url()}join/"' in page.text
    assert "north" not in page.text
    assert "Soluna" not in page.text

    seated = client.post(f"{table.get_absolute_url()}join/", {"nickname": "Ada"}, follow=True)
    assert "north" in seated.text
    over = play_out(fresh(table)).get_absolute_url()
    assert all(client.get(over + more).status_code == 200 for more in ("replay/", "record.json"))
    assert client.get(f"/report/?match={table.code}").status_code == 200
    closed = [other.get_absolute_url(), "/players/north/", f"/report/?match={other.code}"]
    assert all(client.get(path).url.startswith(LOGIN) for path in closed)
    assert client.post("/games/soluna/tables/", {"bot": "1"}).url == LOGIN


def test_a_refused_nickname_is_explained_with_no_sight_of_the_table(client):
    join = f"{open_table().get_absolute_url()}join/"
    page = client.post(join, {"nickname": "admin"}, follow=True)
    assert "could be mistaken" in page.text
    assert f'action="{join}"' in page.text
    assert "north" not in page.text


@pytest.mark.parametrize("why", ["rated", "started", "guests_off", "guests_table", "unknown"])
def test_any_other_link_offers_no_seat_and_makes_no_guest(client, why):
    host = guest().username if why == "guests_table" else "north"
    Policy(members_only=True, guests_allowed=why != "guests_off").save()
    table = start() if why == "started" else open_table(host=host, rated=why == "rated")
    link = "/matches/unknown/" if why == "unknown" else table.get_absolute_url()
    assert "nickname" not in client.get(link, follow=True).text
    assert "no free seat" in client.post(f"{link}join/", {"nickname": "Ada"}, follow=True).text
    assert not User.objects.named("Ada").exists()


def test_an_entrant_sees_their_tournament_and_its_tables_until_removed(monkeypatch):
    monkeypatch.setattr("boardgames.schedule.pools.quick.submit", here_and_now)
    event, ada = Event(players=3), Client()
    assert "Club night" not in ada.get(event.url, follow=True).text
    assert "Club night" in ada.post(f"{event.url}join/", {"nickname": "Ada"}, follow=True).text
    assert event.url in ada.get("/").text
    event.start()
    ada_entry = player("Ada").entrants.get()
    elsewhere = next(t for t in Table.objects.all() if ada_entry.pk not in t.seats).match
    assert ada.get(elsewhere.get_absolute_url()).status_code == 200
    entering.set_state(event.row, ada_entry, State.REMOVED)
    for path in (event.url, elsewhere.get_absolute_url()):
        assert ada.get(path).url.startswith(LOGIN)


def test_a_guest_can_block_only_someone_they_have_met():
    start(names=("north", guest().username))
    player("east")
    client = client_of("passer")
    assert client.post("/players/north/block/", headers=HTMX).status_code == 204
    assert {client.post(f"/players/{name}/block/").url for name in ("east", "nobody")} == {LOGIN}


def test_a_lobby_that_was_already_open_is_loaded_anew(client):
    open_table()
    answer = client.get("/", headers=HTMX)
    assert (answer["HX-Refresh"], answer.text) == ("true", "")


def test_the_setting_changes_only_when_it_is_sent_and_warns_of_open_registration():
    client = client_of(User.objects.create_superuser("chief"))

    def save(**fields):
        fields = {"name": "Club", "registration": "open"} | fields
        page = client.post("/administration/settings/", fields, follow=True)
        return Policy.objects.get().members_only, "anyone can sign up" in page.text

    assert save() == (True, True)
    assert save(registration="invitation") == (True, False)
    assert save(members_only="off") == (False, False)
    assert save() == (False, False)
    assert save(members_only="perhaps")[0] is False
    assert save(members_only=" ON ") == (True, True)
