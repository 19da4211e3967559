"""A visitor's first action begins their session, so even that cookie is lost."""

import pytest

from boardgames.puzzles.models import Attempt
from tests.forms import Browser
from tests.playing import HTMX
from tests.puzzles.solver import Page


def sent_again(page, headers, **fields):
    form = page.client.form(page.url, version=page.solving.attempt.revision, **fields)
    first = form.lose(headers)
    page.response = form.send(headers)
    assert page.response.status_code == 200
    assert page.phase == first.context["showing"].phase
    assert "already done" not in page.text
    return Attempt.objects.get()


def test_a_move_and_the_bots_reply_each_count_once():
    page = Page.of(Browser())
    assert len(sent_again(page, HTMX, move=page.moves(winning=True)[0]).line) == 1
    assert len(sent_again(page, HTMX, action="reply").line) == 2


@pytest.mark.parametrize("headers", [HTMX, None], ids=["htmx", "plain"])
def test_a_wrong_move_is_counted_once_and_still_shown_as_wrong(headers):
    page = Page.of(Browser())
    assert sent_again(page, headers, move=page.moves(winning=False)[0]).misses == 1
    assert "That move is wrong." in page.text


def test_the_solution_is_shown_again():
    page = Page.of(Browser())
    sent_again(page, HTMX, action="show")
    assert page.response.context["showing"].hint in page.moves(winning=True)
