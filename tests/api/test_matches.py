from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.lobby import challenges
from boardgames.matches import finishing, starting
from boardgames.matches.models import Match, Origin, Seat
from boardgames.matches.starting import Rights, Terms
from boardgames.web import receipts
from games.registry import get_game
from tests.api.programs import Program, answer, operations, refusal
from tests.playing import bot_account, fresh, open_table, player, start


def _started(north, south, **fields):
    code = answer(north.post("tables", **{"game": "soluna", **fields}))["id"]
    answer(south.post(f"matches/{code}/join"))
    return code


def _mover(code, *programs):
    seen = [(program, answer(program.get(f"matches/{code}"))) for program in programs]
    return next(((program, match) for program, match in seen if match["legal"]), (None, seen[0][1]))


def test_two_programs_play_a_match_to_its_end(north, south):
    code = _started(north, south, rounds_to_win=1)
    while (turn := _mover(code, north, south))[0]:
        answer(turn[0].move(turn[1]))
    match = turn[1]
    assert (match["status"], match["players"]) == ("over", ["north", "south"])
    assert match["scores"][match["winners"][0]] == 1
    assert answer(north.get("matches")) == {"matches": []}


def test_a_move_sent_twice_counts_once(north, south):
    program, match = _mover(_started(north, south), north, south)
    after = answer(program.move(match))
    assert refusal(program.move(match)) == (409, "outdated")
    assert refusal(program.move(after, "a>b")) == (409, "not_your_turn")
    assert answer(program.get(f"matches/{match['id']}")) == after


def test_an_illegal_move_and_a_spectators_are_refused(north, south):
    program, match = _mover(_started(north, south), north, south)
    assert refusal(program.move(match, "a>a")) == (422, "illegal_move")
    east = Program(player("east"))
    assert refusal(east.move(match)) == (403, "no_seat")
    watched = answer(east.get(f"matches/{match['id']}"))
    assert (watched["seat"], watched["legal"], watched["view"]) == (None, [], match["view"])


def test_a_move_is_timed_at_its_arrival(north, south, monkeypatch):
    program, match = _mover(_started(north, south, pace="60+0"), north, south)
    answer(program.move(match))
    program, match = _mover(match["id"], north, south)
    waits = []
    monkeypatch.setattr("boardgames.api.routes.matches.waited", lambda request: 0.5)
    monkeypatch.setattr(finishing, "in_time", _noting(finishing.in_time, waits))
    after = answer(program.move(match))
    assert waits[0] >= timedelta(seconds=0.5)
    assert (after["pace"], len(after["seconds_left"])) == ("60+0", 2)


def _noting(in_time, waits):
    def noted(code, player, arrived):
        waits.append(timezone.now() - arrived)
        return in_time(code, player, arrived)

    return noted


def test_reading_a_match_counts_as_having_seen_it_start_unless_it_only_reads(north):
    start()
    answer(north.get("matches"))
    answer(Program(player("south"), read_only=True).get("matches"))
    assert list(Seat.objects.values_list("shown", flat=True)) == [True, False]


def test_a_table_takes_the_fields_of_the_page(north):
    fields = {"seats": 3, "pace": "3d", "bot": 2, "visibility": "link", "rated": False}
    opened = answer(north.post("tables", game="teatime", opponent=None, **fields))
    assert (opened["status"], opened["players"]) == ("playing", ["north", "Bot-2a", "Bot-2b"])
    assert (Match.objects.get().pace_text, Match.objects.get().listed) == ("3d", False)
    position = "SM2-T.C-S3-.-M2C2- to1"
    opened = answer(north.post("tables", game="soluna", position=position, bot=1, side=0))
    assert opened["view"]["stacks"]["b"] == {"symbol": "M", "height": 2}


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"game": "chess"}, "game"),
        ({"pace": "1+1"}, "pace"),
        ({"seats": 3}, "seats"),
        ({"rounds_to_win": 9}, "rounds_to_win"),
        ({"rounds": 1}, "rounds"),
        ({"opponent": "nobody"}, "opponent"),
        ({"bot": [1]}, "bot"),
    ],
)
def test_a_wrong_field_of_a_table_is_named(north, fields, named):
    response = north.post("tables", **{"game": "soluna", **fields})
    assert refusal(response) == (422, "bad_field")
    assert response.json()["error"].startswith(f"{named}: ")


def with_key(program, key, body):
    return program.client.post(
        "/api/v1/tables", body, "application/json", headers={"Idempotency-Key": key}
    )


def test_a_table_that_is_sent_again_with_its_key_opens_once(north, south):
    first = answer(with_key(north, "one", {"game": "soluna", "pace": "3d"}))["id"]
    south.post(f"matches/{first}/join")
    again = answer(with_key(north, "one", {"pace": "3d", "game": "soluna"}))
    assert (again["id"], again["status"], Match.objects.count()) == (first, "playing", 1)
    answer(with_key(north, "two", {"game": "soluna", "pace": "3d"}))
    answer(with_key(north, "one", {"game": "teatime", "pace": "3d"}))
    answer(with_key(south, "one", {"game": "soluna", "pace": "3d"}))
    assert Match.objects.count() == 4


def test_a_refused_table_does_not_spend_its_key(north):
    challenge = {"game": "soluna", "opponent": "east"}
    assert refusal(with_key(north, "one", challenge))[0] == 422
    User.objects.create_user("east")
    assert answer(with_key(north, "one", challenge))["status"] == "waiting"


def test_a_repeat_that_overtakes_its_first_is_told_to_come_back(north, monkeypatch):
    monkeypatch.setattr(receipts, "PATIENCE_SECONDS", 0)
    with receipts.Sent("table", north.player.pk, "one", [("game", "soluna")]).alone():
        response = with_key(north, "one", {"game": "soluna"})
    assert (refusal(response), response["Retry-After"]) == ((429, "busy"), "3")
    assert not Match.objects.exists()


def test_a_challenge_is_listed_and_accepted_or_declined(north, south):
    one, another = (answer(north.post("tables", game="soluna", opponent="South")) for _ in "12")
    listed = answer(south.get("matches"))["matches"]
    assert {(match["id"], match["seat"]) for match in listed} == {
        (one["id"], None),
        (another["id"], None),
    }
    assert answer(south.post(f"matches/{one['id']}/decline"))["status"] == "cancelled"
    assert answer(south.post(f"matches/{another['id']}/join"))["status"] == "playing"
    assert answer(south.post(f"matches/{another['id']}/resign"))["winners"] == [0]


def test_open_tables_are_listed_until_their_host_leaves(north, south):
    code = answer(north.post("tables", game="soluna"))["id"]
    open_table(listed=False), open_table(rated=True), open_table("teatime")
    [table] = answer(south.get("tables", game="soluna"))["tables"]
    assert (table["id"], table["players"]) == (code, ["north", None])
    assert answer(north.post(f"matches/{code}/leave"))["status"] == "cancelled"
    assert [table["game"] for table in answer(south.get("tables"))["tables"]] == ["teatime"]


def test_a_table_that_is_cleared_away_as_it_is_joined_is_not_found(north, monkeypatch):
    table = open_table(host="south")
    monkeypatch.setattr("boardgames.api.routes.tables.require_good_name", lambda _: table.delete())
    assert refusal(north.post(f"matches/{table.code}/join")) == (404, "no_such_match")


def test_the_limits_switches_and_sanctions_of_pages_hold(north, south, monkeypatch):
    monkeypatch.setattr(starting, "MAX_OPEN_TABLES", 1)
    code = answer(north.post("tables", game="soluna"))["id"]
    crowded = north.post("tables", game="soluna")
    assert (refusal(crowded), crowded["Retry-After"]) == ((429, "too_many_tables"), "300")
    Policy(games_off=["teatime"]).save()
    assert refusal(south.post("tables", game="teatime")) == (403, "game_off")
    account = User.objects.filter(username="south")
    for sanction, refused in [
        ({"barred_until": timezone.now() + timedelta(days=1)}, "barred"),
        ({"must_rename": True}, "must_rename"),
    ]:
        account.update(**sanction)
        assert refusal(south.post("tables", game="soluna")) == (403, refused)
        assert refusal(south.post(f"matches/{code}/join")) == (403, refused)


def test_no_token_opens_a_rated_table(north):
    for program in (north, Program(bot_account())):
        refused = program.post("tables", game="soluna", rated=True)
        assert refusal(refused) == (403, "closed_to_programs")
    assert not Match.objects.exists()


def _in_an_event(**rights):
    players, game = {0: player("north"), 1: player("south")}, get_game("soluna")
    return starting.start(game, players, Terms(), origin=Origin.TOURNAMENT, rights=Rights(**rights))


CLOSED = {
    "rated": lambda: start(rated=True),
    "waiting": lambda: open_table(host="south", rated=True),
    "challenge": lambda: challenges.challenge(
        get_game("soluna"), player("south"), player("north"), Terms(rated=True)
    ),
    "event": _in_an_event,
}


@pytest.mark.parametrize("kind", CLOSED)
def test_no_route_touches_or_names_a_match_that_is_closed_to_programs(north, kind):
    match = fresh(CLOSED[kind]())
    for method, path in operations():
        route = path.format(code=match.code, name="south", slug="soluna")
        if path.startswith("matches/"):
            sent = north.get(route) if method == "GET" else north.post(route, move="", version="")
            assert refusal(sent) == (403, "closed_to_programs"), route
        elif method == "GET" and path != "stream":
            assert match.code not in north.get(route).text, route
    assert fresh(match).revision == match.revision


def test_a_rated_match_opens_once_it_is_over_and_an_admitting_events_at_once(north):
    rated = start(rated=True)
    finishing.resign(rated.code, north.player)
    assert answer(north.get(f"matches/{rated.code}"))["status"] == "over"
    assert answer(north.get(f"matches/{_in_an_event(event_admits_bots=True).code}"))["seat"] == 0
