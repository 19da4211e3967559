"""A game's own board follows the match's ending, on the match's page and in its replay."""

import re

import pytest

from boardgames.matches import annulling, finishing
from tests.playing import client_of, fresh, move, play_out, player, start

pytestmark = pytest.mark.django_db

INVITES_A_MOVE = 'class="recap"|Level to beat|may lead|Each player gives|yh-to-move|tea-mover'


def tables(match):
    match = fresh(match)
    url, north = match.get_absolute_url(), client_of("north")
    urls = [url, f"{url}replay/?event={match.event_count}&seat=0"] if match.ended_at else [url]
    return [re.search(r'id="table".*id="read-out"', north.get(u).text, re.DOTALL)[0] for u in urls]


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
@pytest.mark.parametrize("more_moves", [0, 3])
def test_a_board_invites_no_move_after_an_early_ending(slug, more_moves):
    match = start(slug)
    while match.events.filter(seat=None).count() < 2:
        match = move(match)
    for _ in range(more_moves):
        match = move(match)
    assert re.search(INVITES_A_MOVE, tables(match)[0])
    finishing.resign(match.code, player("south"))
    assert [re.findall(INVITES_A_MOVE, table) for table in tables(match)] == [[], []]


@pytest.mark.parametrize("slug", ["teatime", "yellowhouse"])
def test_a_board_crowns_nobody_after_an_annulment(slug):
    match, crown = play_out(start(slug)), "Winner|tea-winner|Wins with|yh-won"
    assert all(re.search(crown, table) for table in tables(match))
    annulling.set_annulled(match.code, True)
    assert [re.findall(crown, table) for table in tables(match)] == [[], []]
