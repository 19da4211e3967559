from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from threading import BoundedSemaphore

import pytest
from django.test import Client

from boardgames.accounts.models import User
from boardgames.puzzles import defence, reasons
from boardgames.puzzles.models import Attempt
from boardgames.schedule import pools
from games.minds import GRADES
from tests.playing import HTMX
from tests.puzzles.solver import Page


@pytest.mark.usefixtures("short_searches")
@pytest.mark.parametrize(
    ("game", "grade"), [*(("soluna", each) for each in GRADES), ("teatime", 1)]
)
def test_a_visitor_beats_the_defence_to_the_end(client, game, grade):
    page = Page.of(client, game, grade)
    assert page.puzzle.grade == grade
    assert sorted(page.puzzle.solutions) == sorted(page.moves(winning=True))
    assert page.moves(winning=False)
    assert "Solved!" in page.solve().text
    assert page.puzzle.seat in page.solving.position.winners
    assert not User.objects.exists()


def test_a_wrong_move_is_said_to_be_wrong_and_can_be_retried(client, work):
    page = Page.of(client)
    assert "That move is wrong." in page.post(move=page.moves(winning=False)[0]).text
    assert "defend" not in work
    page.post(action="retry")
    assert "You tried 1 wrong move on the way." in page.solve().text


def test_later_moves_must_keep_the_win_too(client):
    page = Page.of(client, grade=3)
    page.post(move=page.moves(winning=True)[0])
    while not page.moves(winning=False):
        page.post(move=page.moves(winning=True)[0])
    line = page.solving.attempt.line
    page.post(move=page.moves(winning=False)[0])
    assert page.phase == "missed"
    assert Attempt.objects.get().line == line


def test_a_puzzle_whose_solution_was_shown_never_counts(client):
    page = Page.of(client)
    assert "data-hint" not in page.text
    page.post(action="show")
    assert page.response.context["showing"].hint in page.moves(winning=True)
    assert "does not count" in page.solve().text
    page.post(action="restart")
    assert "does not count" in page.solve().text


def test_looking_at_the_solution_afterwards_takes_nothing_away(client):
    page = Page.of(client).solve()
    page.post(action="restart")
    page.post(action="show")
    assert Attempt.objects.get().solved


def test_a_move_sent_twice_counts_once(client):
    page = Page.of(client)
    move = page.moves(winning=True)[0]
    page.post(move=move)
    assert page.post(move=move, version="0").status_code == 409
    assert len(Attempt.objects.get().line) == 2


def test_a_solver_cannot_move_for_the_defence(client):
    page = Page.of(client)
    page.post(move=page.moves(winning=True)[0], headers=HTMX)
    position = page.solving.position
    assert page.post(move=position.legal_moves(position.to_move[0])[0]).status_code == 409


@pytest.mark.parametrize("move", ["", "\0", "z>z", "a>a", "a" * 500])
def test_a_bad_move_is_explained_and_is_no_miss(client, move):
    response = Page.of(client).post(move=move)
    assert response.status_code == 422
    assert response.context["refusal"].message
    assert not Attempt.objects.exists()


def test_a_killed_child_only_delays_the_reply(client, monkeypatch):
    page, killed = Page.of(client), Future()
    killed.set_exception(BrokenProcessPool())
    with monkeypatch.context() as patch:
        patch.setattr(pools.quick, "submit", lambda *arguments: killed)
        assert page.post(move=page.moves(winning=True)[0]).status_code == 503
    assert "The bot is busy." in page.text
    page.post(action="reply")
    assert "no wrong move" in page.solve().text


def test_only_so_many_replies_are_asked_for_at_once(client, monkeypatch):
    page, running = Page.of(client), []

    def never_ending(*arguments):
        running.append(Future())
        running[-1].set_running_or_notify_cancel()
        return running[-1]

    page.post(move=page.moves(winning=True)[0], headers=HTMX)
    with monkeypatch.context() as patch:
        patch.setattr(pools.quick, "submit", never_ending)
        patch.setattr(defence, "PATIENCE_SECONDS", 0)
        statuses = {page.post(action="reply").status_code for _ in range(defence.MOST_WAITING + 2)}
    for future in running:
        future.set_result(None)
    assert (statuses, len(running)) == ({503}, defence.MOST_WAITING)
    assert page.post(action="reply").status_code == 200


def test_the_rate_of_moves_is_limited(client, settings, time):
    settings.ACCOUNT_RATE_LIMITS = {"puzzle_moves": "2/m/key"}
    page = Page.of(client)
    assert [page.post(action="retry").status_code for _ in range(3)] == [200, 200, 429]
    time.passes(60)
    assert page.post(action="retry").status_code == 200


def test_each_visitor_has_their_own_attempt(client):
    page = Page.of(client).solve()
    assert Page(Client(), page.url).phase == "move"
    assert Page(client, page.url).phase == "finished"


def test_a_line_that_no_longer_plays_starts_again(client):
    page = Page.of(client).solve()
    Attempt.objects.update(line=[[0, "nonsense"]])
    assert Page(client, page.url).phase == "move"


def test_a_wrong_move_in_a_second_go_is_not_called_none(client):
    page = Page.of(client).solve()
    page.post(action="restart")
    page.post(move=page.moves(winning=False)[0])
    assert page.phase == "missed"
    page.post(action="retry")
    assert "no wrong move" not in page.solve().text


def test_a_puzzle_that_is_solved_again_says_that_it_does_not_count(client):
    page = Page.of(client).solve()
    page.post(action="restart")
    assert "This is practice now." in page.text
    for text in (page.solve().text, Page(client, page.url).text):
        assert "does not count again" in text
        assert "Solved!" not in text


def test_the_solutions_button_warns_while_there_is_something_to_lose(client):
    page = Page.of(client)
    assert "Then it will not count" in page.text
    assert "counts for your streak if" in page.text
    page.post(action="show")
    assert "Then it will not count" not in page.text


def test_the_pages_say_when_the_day_turns_in_the_solvers_own_time(client):
    client.cookies["detected_zone"] = "Asia/Tokyo"
    for text in (Page.of(client).text, client.get("/puzzles/").text):
        assert "comes in 12\xa0hours, at 9 a.m. (JST)." in text


def test_only_a_finished_puzzle_says_why_and_that_is_worked_out_once(client, work):
    page = Page.of(client)
    assert 'id="why"' not in page.post(action="show").text
    assert "you make the last" in page.solve().text
    assert "you make the last" in Page(client, page.url).text
    assert work.count("why") == 1


def test_a_puzzle_is_solved_without_its_reason_when_the_children_are_busy(client, monkeypatch):
    monkeypatch.setattr(reasons, "_places", BoundedSemaphore(0))
    text = Page.of(client).solve().text
    assert "Solved!" in text
    assert 'id="why"' not in text
