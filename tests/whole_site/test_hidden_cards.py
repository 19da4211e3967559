"""Nothing sent about a match of The Yellow House in play depends on a hand its reader lacks."""

import re
from dataclasses import replace
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

from boardgames.api.stream import lines
from boardgames.chat import talking
from boardgames.matches.scene import Scene, version_of
from boardgames.moderation import reporting
from games.position import Event, Position
from games.registry import get_game
from tests.api.programs import Program, operations
from tests.playing import move, player, start
from tests.whole_site.asking import undone
from tests.whole_site.routes import Row, rows

KNOWN = "MMMIIIPPPSSS"
ONE, ANOTHER = ("MMMMIIIIPPSS", "give money money"), ("MMIIPPPPSSSS", "give passion skill")
PRYING = (
    "/admin/matches/match/?events__text__contains=MMMM",
    "/admin/matches/match/?snapshot__contains=4",
    "/admin/matches/match/?q=MMMM",
    "/admin/accounts/user/?seats__match__events__text__contains=MMMM",
    "/admin/account/emailaddress/?user__seats__match__events__text__contains=MMMM",
    "/puzzles/mistakes/{playing}/1/",
    "/puzzles/mistakes/{playing}/2/",
    "/matches/{playing}/replay/?event=1&seat=1",
)
ABOUT_MATCHES = r"playing|^/$|^/(players|moderation|recent|privacy/download|admin/matches)"


def pages():
    yield from (row for row in rows() if re.search(ABOUT_MATCHES, row.path) and _only_looks(row))
    for address in PRYING:
        path, _, query = address.partition("?")
        yield Row("GET", path, dict(pair.split("=") for pair in query.split("&") if pair), {}, {})


def _only_looks(row):
    return row.method != "POST" or row.path.endswith(("/download/", "/try-again/", "/hint/"))


def all_that_is_sent(asker, roles, hand, gift):
    with connection.cursor() as cursor:  # PostgreSQL's counters outlive a rollback.
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
    with (
        undone(),
        patch("boardgames.matches.playing.chance.randrange", return_value=0),
        patch("boardgames.matches.models.get_random_string", return_value="same"),
        patch.object(Position, "draw_deal", return_value=Event(None, f"{KNOWN}/{hand}")),
    ):
        match = move(start("yellowhouse"), gift, seat=1)
        north, south = player("north"), player("south")
        talking.say(match.code, south, "hello")
        reporting.report(north, south, "computer", reporting.Subject([south], match), "")
        # The rival's pages as well as the owner's.
        asker.values |= {"playing": match.code, "playing_id": str(match.pk), "owner": "south"}
        return {
            (role, str(row), str(row.query)): _without_tokens(asker.ask(role, row))
            for row in pages()
            for role in roles
        }


def _without_tokens(answer):
    return replace(answer, text=re.sub(r'"\w{64}"', "", answer.text))


def test_the_hidden_hand_changes_what_its_holder_is_sent_and_no_byte_for_anyone_else(asker):
    roles = ("owner", "moderator", "administrator", "rival")
    one, another = (all_that_is_sent(asker, roles, *hidden) for hidden in (ONE, ANOTHER))
    differing = [page for page in one if one[page] != another[page]]
    for page in differing:
        if page[0] != "rival":  # By lines first, so that a failure shows where.
            assert one[page].text.splitlines() == another[page].text.splitlines(), page
    assert {role for role, *_ in differing} == {"rival"}, differing
    about_it = {path for (_, path, _), answer in one.items() if "same" in answer.text}
    assert about_it >= {
        "GET /moderation/players/{rival_id}/",
        "GET /admin/matches/match/{playing_id}/change/",
        "POST /privacy/download/",
    }


def _two_deals_that_look_alike(random):
    """They differ in south's hand alone. With the moves of a round, as far as both allow them."""
    rules = get_game("yellowhouse").rules
    hands = random.sample([ONE[0], ANOTHER[0], "MMMIIIIPPPSS", "MMMMIIPPSSSS"], 2)
    deals = [Event(None, f"{KNOWN}/{hand}") for hand in hands]
    positions, moves = [Position.start(rules, 2, 0, {}).apply(d).position for d in deals], []
    while positions[0].to_move:
        seat = positions[0].to_move[-1]
        one, another = (set(position.legal_moves(seat)) for position in positions)
        if not one & another:
            break
        moves.append(Event(seat, random.choice(sorted(one & another))))
        positions = [position.apply(moves[-1]).position for position in positions]
    return deals, moves[:-1]


def _every_answer(program, match):
    seat = match.seat_of(program.player)
    probe = {"move": "give skill skill", "version": version_of(match, seat.number if seat else 0)}
    for method, path in operations():
        route = path.format(code=match.code, name="south", slug="yellowhouse")
        if path != "stream":
            with undone():
                sent = program.get(route) if method == "GET" else program.post(route, **probe)
            yield f"{method} {path}", sent.text


def _all_that_programs_are_sent(programs, deal, moves):
    codes, sent = (f"code{number}" for number in count()), {}
    with (
        undone(),
        patch("boardgames.matches.playing.chance.randrange", return_value=0),
        patch("boardgames.matches.models.get_random_string", lambda *_: next(codes)),
        patch.object(Position, "draw_deal", return_value=deal),
    ):
        match = start("yellowhouse")
        for number, event in enumerate(moves, 1):
            match = move(match, event.text, event.seat)
            for name, program in programs.items():
                sent[name, number, "stream"] = lines.about(Scene.of(match), program.player.pk)
                if name != "south" and number in (1, len(moves)):
                    sent |= {(name, number, by): text for by, text in _every_answer(program, match)}
    return sent


@pytest.mark.one_database
@pytest.mark.parametrize("seed", range(3))
def test_no_answer_of_the_api_and_no_line_of_a_stream_depends_on_anothers_hand(db, time, seed):
    programs = {name: Program(player(name)) for name in ("north", "south", "east")}
    deals, moves = _two_deals_that_look_alike(Random(seed))
    one, another = (_all_that_programs_are_sent(programs, deal, moves) for deal in deals)
    assert {name for name, *where in one if one[name, *where] != another[name, *where]} == {"south"}
    assert len(moves) > 4
    assert '"hands":[{' in one["north", len(moves), "GET matches/{code}"]
