"""A gift of time, and each say on cancelling, is on the board and in the notices."""

import re

import pytest

from boardgames.matches import finishing, timing
from boardgames.matches.pace import Pace
from boardgames.matches.pages.drawing import draw_board
from boardgames.matches.scene import Scene
from tests.playing import fresh, move, player, start

pytestmark = pytest.mark.usefixtures("time")


def on_the_boards(match):
    scene = Scene.with_whole_log(fresh(match))
    boards = (draw_board(scene, seat) for seat in range(match.seat_count))
    return ["".join(re.findall(r'id="remark"[^>]*>([^<]*)', board)) for board in boards]


def told(name):
    notices = player(name).notifications.unread().exclude(kind__in=["started", "result"])
    return [notice.text for notice in notices]


def vote(match, name, agree=True):
    finishing.vote_to_cancel(match.code, player(name), agree=agree)


def test_a_gift_of_time_is_on_each_players_board():
    match = start("teatime", seats=3, pace=Pace(days=1))
    timing.give_time(match.code, player("north"), "1")
    assert on_the_boards(match) == [
        "You gave south 1 more day.",
        "north gave you 1 more day.",
        "north gave south 1 more day.",
    ]
    assert (told("south"), told("east")) == (["Tea Time: north gave you 1 more day."], [])


def test_gifts_in_a_row_add_up_in_one_notice():
    match = start(pace=Pace(180, 2))
    for _ in range(3):
        timing.give_time(match.code, player("north"), "")
    assert told("south") == ["Soluna: north gave you 45 more seconds."]


def test_a_remark_stays_until_its_reader_moves():
    match = start(pace=Pace(days=1))
    mover = match.to_move[0]
    timing.give_time(match.code, match.seated[mover].user, "")
    shown = on_the_boards(move(match))
    assert (shown[mover], "gave you" in shown[1 - mover]) == ("", True)


def test_a_declined_offer_to_cancel_is_told():
    match = start()
    vote(match, "north")
    assert told("south") == ["Soluna: north offered to cancel."]
    vote(match, "south", agree=False)
    assert on_the_boards(match) == ["south declined to cancel.", "The match goes on."]
    assert (told("north"), told("south")) == (["Soluna: south declined to cancel."], [])


def test_declining_by_playing_on_is_told():
    match = start()
    mover, other = match.seated[match.to_move[0]], match.seated[1 - match.to_move[0]]
    vote(match, other.name)
    move(match)
    assert on_the_boards(match)[other.number] == f"{mover.name} declined to cancel."
    assert told(other.name) == [f"Soluna: {mover.name} declined to cancel."]


def test_a_withdrawn_offer_takes_the_place_of_the_offer():
    match = start()
    vote(match, "north")
    vote(match, "north", agree=False)
    assert told("south") == ["Soluna: north no longer wants to cancel."]


def test_agreeing_at_a_table_for_three_says_who_is_still_to_answer():
    match = start("teatime", seats=3)
    vote(match, "north")
    vote(match, "south")
    assert on_the_boards(match) == [
        "south agreed to cancel. Waiting for east.",
        "You agreed to cancel. Waiting for east.",
        "",
    ]
    assert told("north") == told("east") == ["Tea Time: south agreed to cancel."]


def test_a_no_to_no_offer_tells_nothing():
    match = start()
    vote(match, "north", agree=False)
    assert (on_the_boards(match), told("south")) == (["", ""], [])
