import json
from random import Random

import pytest

from boardgames.bots import practice
from boardgames.club import months
from boardgames.history.models import Tally
from boardgames.lobby import rematches, tables
from boardgames.lobby.one_device import start as start_on_one_device
from boardgames.matches import filing, finishing
from boardgames.matches.models import Match, Origin, Status
from boardgames.matches.reliability import reliability_of
from boardgames.matches.starting import Terms
from boardgames.matches.storage import snapshots
from boardgames.web.refusals import Invalid
from games.position import Event, Position
from games.position_text import write_position
from games.record import read_record
from games.registry import get_game
from tests.history.test_exports import chunks, rows
from tests.playing import client_of, fresh, move, open_table, play_out, player

pytestmark = pytest.mark.django_db

LATE = "SM2-T.C-S3-.-M2C2- p2 1-1 to2"


def reached(slug, events, seats=2):
    """The position after that many events of a seeded match, or at its end."""
    game, random = get_game(slug), Random(1)
    position = Position.start(game.rules, seats, 0, {})
    for _ in range(events):
        if position.needs_deal:
            position = position.apply(position.draw_deal(random)).position
        elif not position.over:
            seat = position.to_move[0]
            event = Event(seat, random.choice(position.legal_moves(seat)))
            position = position.apply(event).position
    return write_position(game, position)


def ask(slug="soluna", position=LATE, **fields):
    return client_of("north").post(f"/games/{slug}/tables/", {"position": position, **fields})


def opened(slug="soluna", position=LATE, **fields):
    assert ask(slug, position, **fields).status_code == 302
    return Match.objects.latest("pk")


def with_a_friend(slug="soluna", position=LATE, **fields):
    match = opened(slug, position, **fields)
    tables.join(match.code, player("south"))
    return fresh(match)


def now_at(match):
    return write_position(match.game, snapshots.position_of(fresh(match)))


@pytest.mark.parametrize(("side", "seat"), [({}, 1), ({"side": 0}, 0), ({"side": " 1"}, 1)])
def test_the_host_takes_the_side_asked_for_or_else_the_one_to_move(side, seat):
    match = opened(bot=2, **side)
    assert (match.seat_of(player("north")).number, match.to_move) == (seat, [1])
    assert (match.origin, now_at(match)) == (Origin.SET_POSITION, LATE)


def test_the_position_overrules_the_other_terms():
    match = with_a_friend(position=f" {LATE.lower()} ", rated="on", rounds_to_win=4)
    assert (match.rated, match.listed, match.options["rounds_to_win"]) == (False, False, 2)
    assert match.start_position == LATE
    assert opened("teatime", reached("teatime", 3, seats=3), seats=2, bot=1).seat_count == 3


def test_no_caller_can_have_one_rated():
    match = open_table(position=LATE, rated=True)
    assert not match.rated


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"position": "<b>what</b>"}, "cannot be read"),
        ({"position": "S" * 5000}, "at most"),
        ({"position": LATE.replace("S3", "S4")}, "13"),
        ({"position": "S12---.----.---- p1 0-2 to2"}, "already over"),
        ({"side": 2}, "Choose one of: 0, 1."),
    ],
)
def test_a_position_that_cannot_be_played_is_refused_with_the_reason(fields, reason):
    refused = ask(bot=1, **fields)
    assert (refused.status_code, Match.objects.count()) == (422, 0)
    assert reason in refused.text.partition('role="alert"')[2].partition("</p>")[0]
    assert "<b>what" not in refused.text


def test_a_side_that_the_position_lacks_is_refused():
    refused = ask("teatime", reached("teatime", 3), side=2)
    assert (refused.status_code, "is for 2 players" in refused.text) == (422, True)


@pytest.mark.parametrize("events", [0, 6])
@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_its_snapshot_is_rebuilt_and_its_record_replays(slug, events, client):
    position = reached(slug, events)
    url = opened(slug, position).get_absolute_url()
    assert 'id="set-position"' in client.get(url).text
    client_of("south").post(f"{url}join/")
    match = move(Match.objects.get())
    kept = now_at(match)
    Match.objects.update(snapshot="{}")
    assert now_at(match) == kept
    finishing.resign(match.code, player("south"))
    sent = client.get(f"{url}record.json").content
    assert (json.loads(sent)["format"], json.loads(sent)["start"]) == (2, position)
    assert write_position(match.game, read_record(sent).end()) == kept


def test_a_friend_sees_the_table_but_no_hand_and_is_told_that_the_host_has():
    position = reached("yellowhouse", 1)
    first, second = position.split()[0].split(".")
    swapped = position.replace(f"{first}.{second}", f"{second}.{first}")
    assert swapped != position
    pages = [
        client_of("south").get(opened("yellowhouse", each).get_absolute_url()).text
        for each in (position, swapped)
    ]
    boards = [page.partition('id="set-position"')[2].partition('id="aside"')[0] for page in pages]
    assert boards[0] == boards[1] != ""
    assert first not in pages[0]
    assert "north has seen every hand in it." in pages[0]


def test_it_earns_no_win_and_no_reliability():
    match = play_out(with_a_friend(position="S4S4S4-.----.---- p1 0-0 to1"))
    left = with_a_friend()
    finishing.resign(left.code, player("south"))
    filing.file_all(Match.objects.all())
    assert (match.outcome.winners, match.outcome.counts_for) == ([1], [])
    assert not Tally.objects.exists()
    assert not months.table(months.this_month())
    assert not any(seat.walked_away for seat in fresh(left).seated)
    assert reliability_of(player("north").pk).matches == 0


def test_undo_and_looking_back_reach_the_set_position():
    match, north = opened(bot=1), client_of("north")
    url = match.get_absolute_url()
    assert "The match began from a set position." in north.get(f"{url}earlier/").text
    move(match)
    assert 'id="earlier-previous"' in north.get(f"{url}earlier/?event=1").text
    practice.take_back(match.code, player("north"))
    assert (now_at(match), fresh(match).event_count) == (LATE, 0)


def test_the_clock_runs_for_the_side_to_move():
    match = with_a_friend(pace="60+1", side=0)
    assert [deadline is not None for deadline in match.deadlines] == [False, True]


@pytest.mark.parametrize("asker", ["north", "south"])
def test_a_rematch_has_the_same_position_and_sides(asker):
    match = with_a_friend()
    finishing.resign(move(match).code, player("north"))
    for name in sorted(["north", "south"], key=lambda name: name != asker):
        code = rematches.ask(match.code, player(name)).code
    rematch = Match.objects.get(code=code)
    assert (now_at(rematch), [seat.name for seat in rematch.seated]) == (LATE, ["south", "north"])
    assert rematch.from_position


@pytest.mark.parametrize("event", [0, 1])
def test_trying_again_keeps_the_start(event):
    match = opened(bot=1)
    positions = [LATE, now_at(move(match))]
    finishing.resign(match.code, player("north"))
    client_of("north").post(f"{match.get_absolute_url()}try-again/", {"event": event})
    again = Match.objects.latest("pk")
    assert (again.status, again.start_position) == (Status.PLAYING, LATE)
    finishing.resign(again.code, player("north"))
    rematch = Match.objects.get(code=rematches.ask(again.code, player("north")).code)
    assert now_at(again) == now_at(rematch) == positions[event]


def test_a_challenge_says_that_it_has_a_position():
    south = client_of("south")
    assert opened(opponent="south").seated[0].number == 1
    assert "begins from a set position" in south.get("/notifications/").text


def test_one_device_plays_on_from_a_position():
    match = opened(one_device=" Yes", names=["Ann", "Bo"])
    assert (match.one_device, match.from_position, now_at(match)) == (True, True, LATE)
    terms = Terms(names=("Ann", "Bo"), position=reached("teatime", 3, seats=3))
    with pytest.raises(Invalid, match="is for 3 players"):
        start_on_one_device(get_game("teatime"), player("north"), terms)


def test_a_visitor_needs_no_login_to_open_one(client):
    url = client.post("/games/soluna/tables/", {"position": LATE}).url
    assert url == Match.objects.get().get_absolute_url()


def test_the_games_page_links_to_the_analysis_board_and_a_match_in_play_does_not():
    north = client_of("north")
    assert 'href="/games/soluna/analysis/"' in north.get("/games/soluna/").text
    match = move(with_a_friend())
    for page in ("", "earlier/"):
        assert "/analysis/" not in north.get(match.get_absolute_url() + page).text


@pytest.mark.django_db(transaction=True)
def test_the_exports_hold_its_start_and_say_that_it_does_not_count():
    finishing.resign(move(with_a_friend()).code, player("south"))
    north = client_of("north")
    [row] = rows(north.get("/players/north/matches.csv"))
    assert (row["result"], row["counts_as"], row["from_position"]) == ("win", "none", "yes")
    line = b"".join(chunks(north.get("/players/north/matches.jsonl")))
    assert read_record(line).start_position == LATE
