import pytest

from boardgames.bots import practice
from boardgames.lobby import rematches
from boardgames.matches import finishing, playing
from boardgames.matches.models import Match
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from boardgames.matches.storage import sitetime
from boardgames.matches.storage.records import record_of
from tests.playing import client_of, fresh, legal_moves, open_table, player

pytestmark = pytest.mark.django_db


def play_until(match, made):
    """Until the person has made that many moves, and is to move again."""
    while (match := fresh(match)).moves_made[0] < made or match.to_move != [0]:
        seat = match.seated[match.to_move[0]]
        text = legal_moves(match, seat.number)[0]
        playing.play(match.code, seat, text, version_of(match, seat.number))
    return match


def resigned_to_a_bot(level=1):
    match = play_until(open_table(bots=(level,)), 2)
    finishing.resign(match.code, player("north"))
    return fresh(match)


def test_undo_restores_the_clock(time):
    match = play_until(open_table(bots=(1,), pace=Pace(60, 30)), 1)
    time.passes(1)
    for _ in range(3):
        assert play_until(match, 2).clock.left[0] == 89
        time.passes(20)
        practice.take_back(match.code, player("north"))
        assert fresh(match).clock.showing(0, sitetime.now()) == 59


def test_a_try_again_keeps_the_level_unless_another_is_chosen():
    original, north = resigned_to_a_bot(2), client_of("north")
    url = original.get_absolute_url()
    assert '<option value="2" selected>' in north.get(f"{url}replay/").text
    for chosen, level in (({}, 2), ({"bot": 3}, 3)):
        north.post(f"{url}try-again/", {"event": 1, "seat": 0, **chosen})
        assert Match.objects.latest("pk").seated[1].bot_level == level


@pytest.mark.parametrize("events", [1, 3])
def test_the_rematch_of_a_try_again_has_its_position_seat_and_level(events):
    opening, north = practice.opening_of(resigned_to_a_bot(), events), player("north")
    again = practice.try_again(opening, north, 2, seat=1)
    finishing.resign(play_until(again, 1).code, north)
    rematch = Match.objects.get(code=rematches.ask(again.code, north).code)
    assert (record_of(rematch).events, rematch.first) == (opening.events, opening.first)
    assert [seat.bot_level for seat in rematch.seated] == [2, None]
    assert rematch.from_position
    assert rematches.ask(again.code, north).code == rematch.code


def test_a_match_with_no_move_offers_no_review():
    match, north = open_table(bots=(1,)), client_of("north")
    finishing.resign(match.code, player("north"))
    assert ">Review<" not in north.get(match.get_absolute_url()).text
    assert "reviewed" not in north.get(f"{match.get_absolute_url()}replay/").text
    assert ">Review<" in north.get(resigned_to_a_bot().get_absolute_url()).text
