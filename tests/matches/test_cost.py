import pytest

from boardgames.matches import playing
from boardgames.matches.pages.drawing import draw_board
from boardgames.matches.scene import version_of
from tests.games.random_play import every_table
from tests.playing import HTMX, client_of, legal_moves, move, resign_unfiled, start


def statements(captured):
    verbs = [query["sql"].split()[0] for query in captured.captured_queries]
    return [verb for verb in verbs if verb not in ("SAVEPOINT", "RELEASE")]


@pytest.mark.django_db
@every_table
def test_a_move_is_four_queries_and_drawing_it_none(game, seats, django_assert_max_num_queries):
    match = start(game.slug, seats)
    seat = match.seated[match.to_move[0]]
    text, version = legal_moves(match, seat.number)[0], version_of(match, seat.number)
    with django_assert_max_num_queries(6) as captured:
        scene = playing.play(match.code, seat.user, text, version)
        for viewer in (None, *range(seats)):
            draw_board(scene, viewer)
    assert statements(captured) == ["SELECT", "SELECT", "INSERT", "UPDATE"]


@pytest.mark.django_db
def test_a_posted_move_also_reads_its_session_and_its_player(django_assert_max_num_queries):
    match = move(start())
    seat = match.seated[match.to_move[0]]
    fields = {"move": legal_moves(match, seat.number)[0], "version": version_of(match, seat.number)}
    client = client_of(seat.user)
    with django_assert_max_num_queries(8) as captured:
        assert client.post(f"/matches/{match.code}/move/", fields, headers=HTMX).status_code == 200
    assert statements(captured) == [*["SELECT"] * 4, "INSERT", "UPDATE"]


@pytest.mark.django_db
def test_an_ending_writes_its_seats_once(django_assert_max_num_queries):
    match = move(move(start()))
    with django_assert_max_num_queries(12) as captured:
        resign_unfiled(match, "north")
    assert sum('UPDATE "matches_seat"' in query["sql"] for query in captured.captured_queries) == 1
