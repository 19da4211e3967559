"""A game that the site has never heard of, added by one line of settings."""

import html
import re

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from boardgames.lobby import pairing
from boardgames.matches.models import Match, Status
from boardgames.ratings.models import PROVISIONAL_MATCHES, Rating
from boardgames.schedule import pools
from games.record import RecordRefused, read_record
from tests.api.programs import Program, answer
from tests.fourth_game.pebbles.rules import PebblesRules
from tests.playing import HTMX, NAMES, client_of, fresh, player, start, version_in
from tests.tournaments import events

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _installed(settings):
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.fourth_game.pebbles"]


def sit_down(seats=2, **fields):
    opened = client_of("north").post("/games/pebbles/tables/", {"seats": seats, **fields})
    assert opened.url in client_of("south").get("/").text
    for name in NAMES[1:seats]:
        client_of(name).post(f"{opened.url}join/")
    return Match.objects.latest("pk")


def take(match, *counts):
    path = match.get_absolute_url()
    for count in counts:
        client = client_of(match.seated[match.to_move[0]].user)
        sent = client.post(f"{path}move/", {"move": count, "version": version_in(client.get(path))})
        match = fresh(match)
    return match, sent


def finished(**fields):
    """The first player takes 3 and 3, and wins."""
    match, _ = take(sit_down(**fields), 3, 1, 3)
    return match, match.seated[match.first].name


def test_the_lobby_offers_it_with_its_art_and_nothing_that_it_lacks(client):
    home, page = client.get("/").text, client.get("/games/pebbles/").text
    assert "Take the last pebble." in home
    assert finders.find(re.search(r'/static/(art/pebbles/[^"]*)', home)[1])
    assert "/pebbles/pairing/" in home
    assert "Size of the heap" in page
    for lacking in ("Play a bot", "/pebbles/rules/", "/pebbles/lesson/"):
        assert lacking not in page


def test_the_match_page_draws_its_board_and_explains_its_rules(client):
    match, _ = take(sit_down(heap=11), 2)
    page = client.get(match.get_absolute_url()).text
    assert page.count("data-piece=") == 9
    assert f"{match.seated[match.first].name} took 2." in page
    assert 'id="pebbles-pebble"' in page
    assert finders.find(re.search(r'/static/(css/games/[^"]*)', page)[1])
    _, refused = take(match, 4)
    assert refused.status_code == 422
    assert "one, two or three" in refused.text


def test_the_rules_name_the_winner_whatever_the_scores():
    match, _ = take(sit_down(seats=3), 3, 2, 1, 1)
    assert match.seated[match.first].result == "win"
    match, _ = take(sit_down(seats=3), 3, 3, 1)
    winner = match.seated[(match.first + 2) % 3]
    assert (winner.score, winner.rank, winner.result) == (1, 1, "win")


def test_a_match_is_rated_and_enters_the_history(client):
    match, winner = finished(rated="on", pace="300+3")
    best, worst = Rating.objects.filter(slug="pebbles").order_by("-points")
    assert best.user.username == winner
    assert best.points > worst.points
    assert "Pebbles" in client.get(f"/players/{winner}/").text
    assert match.code in client.get(f"/players/{winner}/matches/?game=pebbles").text
    assert match.code not in client.get(f"/players/{winner}/matches/?game=soluna").text
    Rating.objects.update(matches=PROVISIONAL_MATCHES)
    assert winner in client.get("/leaderboards/").text.partition("Pebbles")[2]


def test_the_replay_goes_from_the_first_move_to_the_result(client):
    match, winner = finished()
    pages = [client.get(f"{match.get_absolute_url()}replay/").text]
    while len(pages) < 3:
        onwards = re.search(r'id="next" href="([^"]*)"', pages[-1])[1]
        pages.append(client.get(html.unescape(onwards)).text)
    assert [page.count("data-piece=") for page in pages] == [4, 3, 0]
    assert f"{winner} wins" in pages[-1]


def test_its_record_replays_and_can_be_uploaded(client):
    match, _ = finished()
    record = client.get(f"{match.get_absolute_url()}record.json").content
    assert read_record(record).end().winners == (match.first,)
    page = client.post("/replays/", {"file": SimpleUploadedFile("a.json", record)}, follow=True)
    assert page.text.count("data-piece=") == 4


def test_quick_pairing_seats_two_who_wait():
    clients = [client_of(name) for name in NAMES[:2]]
    places = [client.post("/games/pebbles/pairing/", {"pace": "300+3"}).url for client in clients]
    for client, place in zip(clients, places, strict=True):
        client.get(place)
    pairing.pair_up(timezone.now())
    assert Match.objects.filter(slug="pebbles", status=Status.PLAYING).count() == 1


def test_a_tournament_plays_it_with_its_options_and_its_larger_tables(monkeypatch, client):
    monkeypatch.setattr(pools.quick, "submit", events.here_and_now)
    event = events.Event(3, game="pebbles", seats=3, heap=11, rounds=1).start()
    assert client.get(event.url).status_code == 200
    take(events.match_at(event.tables[0]), 3, 3, 3, 2)
    events.work()
    assert (event.json["status"], event.tables[0]["points"]) == ("over", [1, 0.25, 0.25])


def test_programs_play_it_by_token_and_the_reference_has_its_option(client):
    programs = [Program(player(name)) for name in NAMES[:2]]
    code = answer(programs[0].post("tables", game="pebbles", heap=11))["id"]
    match, taken = answer(programs[1].post(f"matches/{code}/join")), 0
    while match["to_move"]:
        mover = programs[match["to_move"][0]]
        match, taken = answer(mover.move(answer(mover.get(f"matches/{code}")), "1")), taken + 1
    assert (taken, match["status"], match["winners"]) == (11, "over", [match["seat"]])
    assert answer(mover.get(f"matches/{code}/record"))["options"] == {"heap": 11}
    assert mover.get(f"matches/{code}/review").json()["code"] == "no_review"
    assert "<code>heap</code>" in client.get("/api/").text


def test_no_link_that_names_it_leads_nowhere():
    match, _ = finished(rated="on", pace="300+3")
    in_play = start("pebbles")
    client = client_of("north")
    waiting = client.post("/games/pebbles/tables/").url
    todo = ["/", "/puzzles/", "/leaderboards/", "/players/south/challenge/", "/players/north/"]
    todo += [waiting, match.get_absolute_url(), in_play.get_absolute_url(), "/online/", "/recent/"]
    for path in todo:
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        if not page.streaming:
            links = map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page.text))
            todo += {link for link in links if "pebbles" in link or match.code in link} - {*todo}
    assert len(todo) > 15


def test_what_needs_a_mind_is_refused_and_never_fails():
    match, _ = finished()
    client = client_of("north")
    for page in ("rules", "lesson"):
        assert client.get(f"/games/pebbles/{page}/").status_code == 404
    assert client.get("/puzzles/next/?game=pebbles&grade=1").url == "/puzzles/"
    assert client.post("/games/pebbles/tables/", {"bot": "1"}).status_code == 422
    assert client.get(f"{match.get_absolute_url()}review/", headers=HTMX).status_code == 404


def test_a_game_for_three_is_never_offered_for_two(monkeypatch):
    monkeypatch.setattr(PebblesRules, "seat_counts", (3,))
    client = client_of("north")
    client_of("south")
    assert "/pebbles/pairing/" not in client.get("/").text
    assert "/games/pebbles/" not in client.get("/players/south/challenge/").text
    assert client.post("/games/pebbles/pairing/", {"pace": "300+3"}).status_code == 403
    assert client.post("/games/pebbles/tables/", {"opponent": "south"}).status_code == 422
    client.post("/games/pebbles/tables/")
    assert Match.objects.get().seat_count == 3


def test_it_cannot_be_tried_again_as_it_has_no_bot():
    match, _ = finished()
    tried = client_of("north").post(f"{match.get_absolute_url()}try-again/", {"event": 1})
    assert tried.status_code == 403
    assert Match.objects.count() == 1


def test_with_no_notation_it_has_no_editor_and_no_record_from_a_position(client):
    assert client.get("/games/pebbles/editor/").status_code == 404
    record = b'{"format": 2, "game": "pebbles", "players": ["a", "b"], "start": "7", "events": []}'
    with pytest.raises(RecordRefused, match="Pebbles has no notation for positions"):
        read_record(record)
