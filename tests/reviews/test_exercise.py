import re
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from html import unescape

import pytest

from boardgames.boards.links import analysis_url
from boardgames.matches.storage.records import record_of
from boardgames.reviews import explaining
from boardgames.schedule import pools
from games.coaching import Explanation, explain
from games.position import Event
from games.review import Judgement, moves_of
from tests.playing import HTMX, play_out, start
from tests.reviews.conftest import resigned, review_of, reviewed

pytestmark = pytest.mark.django_db


class Slip:
    def __init__(self, match, judgement):
        self.match, self.judgement = match, judgement
        self.url = f"{review_of(match)}{judgement.event}/"
        moves = {number: rest for number, *rest in moves_of(record_of(match))}
        self.position, played = moves[judgement.event]
        self.played = played.text
        legal = self.position.legal_moves(judgement.seat)
        self.others = [move for move in legal if move not in (self.played, judgement.better)]
        self.wrong = [move for move in self.others if move not in judgement.best]


@pytest.fixture
def slip():
    match = play_out(start(options={"rounds_to_win": 1}))
    slips = (Slip(match, each) for each in reviewed(match).judgements.exclude(better=""))
    return [each for each in slips if each.wrong and len(each.judgement.best) > 1][-1]


def data(page, name):
    return unescape(re.search(f'id="board"[^>]* data-{name}="([^"]*)"', page.text)[1])


def link(page, name):
    return unescape(re.search(f'id="{name}" href="([^"]*)"', page.text)[1])


def test_every_winning_move_is_right_and_every_other_is_wrong(client, slip):
    def answer(move):
        return data(client.post(slip.url, {"move": move}, headers=HTMX), "answer")

    assert {answer(move) for move in slip.judgement.best[:4]} == {"right"}
    assert {answer(move) for move in slip.wrong[:4]} == {"wrong"}
    assert answer(slip.played) == "same"


def test_a_plain_form_is_answered_at_an_address_of_its_own(client, slip):
    page = client.post(slip.url, {"move": f" {slip.wrong[0].upper()} "}, follow=True)
    assert page.redirect_chain == [(data(page, "address"), 302)]
    assert "That is a mistake too." in page.text
    assert 'id="move-form"' in page.text


@pytest.mark.parametrize("line", ["played", "better"])
def test_a_line_is_stepped_to_the_rounds_end_and_each_step_can_be_analysed(client, slip, line):
    seat, position = slip.judgement.seat, slip.position
    found = explain(position, seat, slip.played, slip.judgement.better)
    page = client.get(link(client.get(slip.url), f"line-{line}"))
    assert "data-picked" in page.text
    for event in found.punishment if line == "played" else found.winning_line:
        assert link(page, "analyse") == analysis_url(slip.match.game, position)
        position, page = position.apply(event).position, client.get(link(page, "next"))
    assert link(page, "next") == data(page, "address")
    assert position.winners == ((1 - seat,) if line == "played" else (seat,))


@pytest.mark.parametrize(("move", "said"), [("", "Choose a move"), ("a>a", ""), ("\0" * 999, "")])
def test_a_move_that_cannot_be_played_gets_its_reason(client, slip, move, said):
    page = client.post(slip.url, {"move": move}, headers=HTMX)
    assert page.status_code == 422
    assert f'class="alarm">{said}' in page.text


def test_a_step_that_was_no_mistake_opens_in_the_replay(client, slip):
    assert client.get(f"{review_of(slip.match)}1/").url.endswith("/replay/?event=1")


def test_only_new_searches_count_towards_the_limit(client, slip, monkeypatch):
    counted = []
    monkeypatch.setattr(explaining.limits, "count_request", lambda *use: counted.append(use[1]))
    for step in range(3):
        client.get(slip.url, {"line": "played", "step": step})
    client.get(slip.url, {"tried": slip.wrong[0]})
    assert counted == ["explanations"] * 2


def test_no_bot_waits_behind_an_explanation(client, slip, monkeypatch):
    monkeypatch.setattr(pools, "quick", None)
    assert data(client.get(slip.url, {"line": "played"}), "line") == "played"


def test_past_the_limit_the_board_stays_and_says_why(client, slip, monkeypatch):
    monkeypatch.setattr(explaining.limits.ratelimit, "consume", lambda *_, **__: False)
    assert client.get(slip.url).status_code == 200
    page = client.get(slip.url, {"line": "better"})
    assert (page.status_code, page["Retry-After"], data(page, "line")) == (429, "60", "")
    assert "tried too often" in page.text


def test_a_slow_search_is_awaited_by_the_page_and_is_not_begun_twice(
    client, slip, child, monkeypatch
):
    begun = []
    monkeypatch.setattr(explaining, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(explaining, "MOST_FOR_A_VISITOR", 1)
    monkeypatch.setattr(
        child, "submit", lambda *asked: begun.append((Future(), *asked)) or begun[-1][0]
    )
    page = client.get(slip.url, {"line": "better"})
    assert "Working it out…" in client.get(link(page, "again")).text
    assert "Working it out…" in client.get(slip.url, {"tried": slip.wrong[0]}).text
    [(future, search, *arguments)] = begun
    future.set_result(search(*arguments))
    assert data(client.get(link(page, "again")), "line") == "better"


def test_a_search_whose_child_was_killed_is_begun_again(client, slip, child):
    child.faults = [BrokenProcessPool()]
    page = client.get(slip.url, {"line": "played"})
    assert data(client.get(link(page, "again")), "line") == "played"


@pytest.mark.parametrize(
    ("better", "answer", "said"),
    [(None, "as-good", "keeps the chances at about"), ("pass", "wrong", "to 7%.")],
)
def test_with_hidden_cards_a_try_is_judged_by_what_its_player_could_know(
    client, monkeypatch, better, answer, said
):
    match = resigned("yellowhouse", moves=1)
    judgement = reviewed(match).judgements.get()
    position = next(moves_of(record_of(match)))[1]
    judgement.better = position.legal_moves(judgement.seat)[0]
    judgement.save()
    gift = Slip(match, judgement)

    def judge(number, before, move):
        assert (before, move) == (position, Event(judgement.seat, gift.others[0]))
        return Judgement(number, move.seat, False, 0.5, 0.07, (), better, False)

    def one_move_lines(_, seat, *moves):
        lines = ((Event(seat, move),) for move in moves)
        return Explanation((), (), *lines, "estimate", "estimate", 1)

    monkeypatch.setattr("boardgames.reviews.exercise.judge", judge)
    monkeypatch.setattr("boardgames.reviews.exercise.explain", one_move_lines)
    page = client.get(gift.url, {"tried": gift.others[0]})
    assert data(page, "answer") == answer
    assert said in page.text
