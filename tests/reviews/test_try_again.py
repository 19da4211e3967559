import pytest

from boardgames.bots import practice
from boardgames.matches import finishing
from boardgames.puzzles import mistakes
from tests.playing import client_of, fresh, move, play_out, player, start
from tests.reviews.conftest import replay_of, resigned, reviewed

pytestmark = pytest.mark.django_db


def test_copied_moves_are_neither_blamed_nor_counted():
    east = player("east")
    match = move(fresh(practice.try_again(practice.opening_of(resigned(), 5), east, 1)))
    finishing.resign(match.code, east)
    review = reviewed(fresh(match))
    for judgement in review.judgements.all():
        judgement.better = match.events.get(number=judgement.event).text
        judgement.save()
    page = client_of(east).get(replay_of(match), {"event": 4}).text
    assert "This step was copied from the original match." in page
    assert "The review found 1 mistake of yours." in page
    page = client_of(east).get(f"/matches/{match.code}/review/mistakes/").text
    assert [event for event in range(2, 7) if f'id="turn-{event}"' in page] == [6]


def test_its_review_speaks_of_the_position_that_it_started_from():
    original = play_out(start(options={"rounds_to_win": 1}))
    last, east = original.events.last(), player("east")
    opening = practice.opening_of(original, last.number - 1)
    match = move(fresh(practice.try_again(opening, east, 1)), last.text)
    reviewed(match)
    page = client_of(east).get(replay_of(match)).text
    assert "You started from a winning position, and kept it." in page
    assert "could have won" not in page


def test_the_button_says_when_it_changes_your_seat():
    match = resigned()
    mistake = reviewed(match).judgements.first()
    mistake.better = match.events.get(number=mistake.event).text
    mistake.save()
    mover, other = match.seated[mistake.seat], match.seated[1 - mistake.seat]
    pages = [
        client_of(seat.user).get(replay_of(match), {"event": mistake.event}).text
        for seat in (mover, other)
    ]
    assert "Try again from here" in pages[0]
    assert f"Try again as {mover.name}" in pages[1]


def test_trying_again_neither_hides_nor_repeats_a_mistake(monkeypatch):
    monkeypatch.setattr(mistakes, "MOST_LISTED", 2)
    original, north = resigned(moves=6), player("north")

    def every_move_throws_a_win(match):
        reviewed(fresh(match)).judgements.update(exact=True, before=1, after=0, best=["a>b"])

    every_move_throws_a_win(original)
    listed = mistakes.latest(north)
    assert len(listed) == 2
    for _ in range(3):
        opening = practice.opening_of(original, listed[1].event - 1)
        again = move(fresh(practice.try_again(opening, north, 1)))
        finishing.resign(again.code, north)
        every_move_throws_a_win(again)
    assert mistakes.latest(north) == listed
