from functools import partial

import pytest

from boardgames.matches.models import Match, Status
from boardgames.matches.scene import version_of
from boardgames.matches.storage import snapshots
from boardgames.matches.storage.records import record_of
from boardgames.web.refusals import Outdated
from games.record import read_record
from tests.games.random_play import every_table
from tests.playing import (
    HTMX,
    at_once,
    client_of,
    fresh,
    legal_moves,
    move,
    open_table,
    play_out,
    start,
    version_in,
)

pytestmark = pytest.mark.django_db


def post_move(client, match, text, version, **options):
    return client.post(
        f"/matches/{match.code}/move/", {"move": text, "version": version}, **options
    )


@pytest.fixture
def turn():
    """A match, the client of its player to move, a legal move, and the version on their page."""
    match = start("soluna")
    client = client_of(match.seated[match.first].user)
    version = version_in(client.get(match.get_absolute_url()))
    return match, client, legal_moves(match, match.first)[0], version


@every_table
def test_a_stored_match_replays_to_its_snapshot_and_its_record_downloads(game, seats, client):
    match = start(game.slug, seats)
    assert client.get(f"/matches/{match.code}/record.json").status_code == 409
    match = play_out(match)
    record = read_record(client.get(f"/matches/{match.code}/record.json").content)
    assert record.end() == snapshots.position_of(match)
    assert [seat.number for seat in match.seated if seat.rank == 1] == [*record.end().winners]
    assert client.get(match.get_absolute_url()).text.count('class="log-') >= len(record.events)


def test_a_plain_move_redirects_and_is_stored_in_canonical_notation(turn):
    match, client, text, version = turn
    response = post_move(client, match, f" {text.upper()} \r\n", version)
    assert (response.status_code, response.url) == (302, match.get_absolute_url())
    assert match.events.last().text == text


def test_htmx_gets_just_the_board(turn):
    match, client, text, version = turn
    for response in (
        client.get(match.get_absolute_url(), headers=HTMX),
        post_move(client, match, text, version, headers=HTMX),
    ):
        assert response.text.strip().startswith('<div id="board"')
        assert "HX-Request" in response["Vary"]
        assert "no-store" in response["Cache-Control"]


def test_a_repeated_move_counts_once_and_raises_no_alarm(turn):
    match, client, text, version = turn
    post_move(client, match, text, version)
    response = post_move(client, match, text, version)
    assert response.status_code == 409
    assert "alarm" not in response.text
    assert fresh(match).event_count == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [("a>a", "cannot go on itself"), ("\0", "not a Soluna move"), ("a" * 9999, "at most 200")],
)
def test_a_bad_move_changes_nothing_and_is_answered_with_the_board_and_the_rule(turn, text, reason):
    match, client, _, version = turn
    response = post_move(client, match, text, version)
    assert response.status_code == 422
    assert reason in response.text
    assert version_in(response) == version
    assert fresh(match).revision == match.revision


def test_only_the_seat_to_move_may_move(turn, client):
    match, _, text, version = turn
    waiter = 1 - match.first
    waiting = client_of(match.seated[waiter].user)
    assert 'name="move"' not in waiting.get(match.get_absolute_url()).text
    assert post_move(waiting, match, text, version).status_code == 409
    assert post_move(waiting, match, text, version_of(match, waiter)).status_code == 409
    assert post_move(client_of("onlooker"), match, text, version).status_code == 403
    assert post_move(client, match, text, version, headers=HTMX).status_code == 403
    assert post_move(client, match, text, version).url.startswith("/accounts/login/")
    assert fresh(match).revision == match.revision


def test_nobody_moves_at_a_table_that_waits_or_does_not_exist():
    match = open_table()
    assert post_move(client_of("north"), match, "a>b", "").status_code == 409
    assert post_move(client_of("north"), Match(code="nothing"), "a>b", "").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_both_gifts_count_when_sent_at_once():
    match = start("yellowhouse")
    at_once(*(partial(move, fresh(match), seat=seat) for seat in (0, 1)))
    assert fresh(match).moves_made == [1, 1]


@pytest.mark.django_db(transaction=True)
def test_of_one_move_sent_twice_at_once_only_one_counts():
    match = start("soluna")
    outcomes = at_once(*(partial(move, fresh(match)) for _ in range(2)))
    assert sum(isinstance(outcome, Outdated) for outcome in outcomes) == 1
    assert match.events.count() == 2


@pytest.mark.parametrize("damage", [{"snapshot": "{"}, {"snapshot_format": 0}])
def test_a_useless_snapshot_is_rebuilt_from_the_events(damage, client):
    match = move(start("teatime"))
    Match.objects.update(**damage)
    assert client.get(match.get_absolute_url()).status_code == 200
    match = move(fresh(match))
    assert match.status == Status.PLAYING
    assert snapshots.thaw(match.game.rules, match.snapshot) == record_of(match).end()


@pytest.mark.parametrize(
    ("same_move", "from_a_page", "explained"),
    [(True, True, False), (False, True, True), (True, False, True)],
)
def test_only_a_pages_repeat_of_the_move_that_counted_is_given_no_reason(
    turn, same_move, from_a_page, explained
):
    match, client, text, version = turn
    again = text if same_move else legal_moves(match, match.first)[1]
    post_move(client, match, text, version)
    move(fresh(match))
    headers = {"HX-Request": "true"} | ({"HX-Current-URL": "/"} if from_a_page else {})
    answer = post_move(client, match, again, version, headers=headers)
    assert answer.status_code == 409
    assert ("had already changed" in answer.text) == explained
    assert 'data-revision="3"' in answer.text
