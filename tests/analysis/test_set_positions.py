import pytest

from boardgames.analysis import looks
from boardgames.analysis.models import Look
from boardgames.matches.models import Match
from boardgames.matches.pace import Pace
from boardgames.matches.storage import snapshots
from games.position_text import write_position
from tests.playing import client_of, move, start

pytestmark = pytest.mark.django_db


def copy_to_a_table(match, name, **fields):
    position = write_position(match.game, snapshots.position_of(match))
    return client_of(name).post("/games/soluna/tables/", {"position": position, **fields})


def test_no_bot_plays_a_set_position_with_someone_in_a_rated_live_match():
    match = start(rated=True, pace=Pace(180, 2))
    refused = copy_to_a_table(match, "north", bot=4)
    assert (refused.status_code, Match.objects.count()) == (403, 1)
    assert "Finish your live match of Soluna" in refused.text
    table = copy_to_a_table(match, "north").url
    assert client_of("north").post(f"{table}add-bot/", {"bot": 4}).status_code == 403
    assert copy_to_a_table(match, "east", bot=4).status_code == 302


def test_playing_a_bot_from_ones_own_unfinished_match_is_noted():
    match = move(move(move(start(pace=Pace(days=3)))))
    copy_to_a_table(match, "north", bot=4)
    looks.compare_waiting()
    assert list(Look.objects.values_list("user__username", "match")) == [("north", match.pk)]
