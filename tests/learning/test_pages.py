import html
import re

import pytest
from django.template.loader import render_to_string

from boardgames.accounts.models import Policy
from boardgames.learning.templatetags.learning import lesson_url, rules_url
from games.lessons import LEARNER
from games.registry import all_games, get_game
from tests.playing import open_table

pytestmark = pytest.mark.django_db
LESSON = "/games/soluna/lesson/"
JUNK = ["", "0", "-1", "99", "9" * 5000, "²", "\x00", "<script>alert(1)", "a>a", "a1-z99", "pass"]
TAUGHT = [game for game in all_games() if game.lesson]


@pytest.mark.parametrize("game", list(filter(rules_url, all_games())), ids=lambda game: game.slug)
def test_rules_give_credit_and_draw_only_symbols_that_exist(client, game):
    page = client.get(rules_url(game)).text
    assert game.wording.designer in page
    assert "House rulings" in page
    used = set(re.findall(r'<use href="#([\w-]+)"', page))
    assert used
    assert used <= set(re.findall(r' id="([\w-]+)"', page))


@pytest.mark.parametrize("game", TAUGHT, ids=lambda game: game.slug)
def test_each_response_is_shown_with_no_query(client, game, django_assert_num_queries):
    Policy.current()
    for number, task in enumerate(game.lesson.tasks, start=1):
        moves = game.lesson.position(game.rules, task.history).legal_moves(LEARNER)
        for response, move in {task.response_to(move): move for move in moves}.items():
            with django_assert_num_queries(0):
                page = client.post(f"{lesson_url(game)}?step={number}", {"move": move}).text
            assert str(response.text) in page
            assert ("Well played." in page) == response.solves


@pytest.mark.parametrize("game", TAUGHT, ids=lambda game: game.slug)
def test_junk_gets_the_first_task_and_a_reason(client, game):
    for junk in JUNK:
        for answer in (
            client.get(lesson_url(game), {"step": junk}),
            client.post(lesson_url(game), {"move": junk}),
        ):
            assert str(game.lesson.tasks[0].text) in answer.text
            assert re.search(r'id="aside"[^>]*class="alarm"[^>]*>[^<]', answer.text)
            assert "<script>alert" not in answer.text


def test_a_move_is_read_forgivingly(client):
    assert "Well played." in client.post(LESSON, {"move": " A > B "}).text


def test_a_game_needs_neither_page(client, monkeypatch):
    game = get_game("soluna")
    monkeypatch.setattr(game, "lesson", None)
    assert LESSON not in client.get("/games/soluna/rules/").text
    assert client.get(LESSON).status_code == 404
    monkeypatch.setattr(game.rules, "slug", "unwritten")
    assert not render_to_string("learning/rules_link.html", {"game": game}).strip()
    assert client.get("/games/soluna/rules/").status_code == 404


@pytest.mark.parametrize("page", ["rules", "lesson"])
def test_an_unknown_game_is_not_found(client, page):
    assert client.get(f"/games/admin/{page}/").status_code == 404


def test_a_lesson_taken_from_an_invitation_ends_at_its_table(client):
    table, tasks = open_table(), get_game("soluna").lesson.tasks
    assert f'href="{LESSON}?table={table.code}"' in client.get(table.get_absolute_url()).text
    last = f"{LESSON}?step={len(tasks)}&table={table.code}"
    moves = re.findall(r'<option value="([^"]*)"', client.get(last).text)
    move = next(move for move in map(html.unescape, moves) if tasks[-1].response_to(move).solves)
    page = client.post(last, {"move": move}).text
    assert f'id="onward" href="{table.get_absolute_url()}"' in page
    assert html.escape(last) in page


@pytest.mark.parametrize("code", ["unknown", "\x00", "../"])
def test_a_lesson_ignores_a_table_that_is_not_there(client, code):
    assert "Leave the lesson" in client.get(LESSON, {"table": code}).text
