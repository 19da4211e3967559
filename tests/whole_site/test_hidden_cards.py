"""No page about a match of The Yellow House in play depends on a hand that its reader lacks."""

import re
from dataclasses import replace
from unittest.mock import patch

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

from boardgames.chat import talking
from boardgames.moderation import reporting
from games.position import Event, Position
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
