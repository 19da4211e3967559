"""Reading the analysis board as a page does."""

import html
import re
from urllib.parse import parse_qsl

from tests.playing import HTMX

THROW = "SSSS.MMMM.TTTC p1 0-0 to4"
ENDGAME = "IP.M2 p1 levels2222 played-M3I3P2S2.M2I2P3S3 gave-MI.PS"


def board(client, slug="soluna", **query):
    return client.get(f"/games/{slug}/analysis/", query, headers=HTMX)


def data(answer, name):
    found = re.search(f'data-{name}="([^"]*)"', answer.text)
    return found and html.unescape(found[1])


def query_of(answer):
    return dict(parse_qsl(data(answer, "query")))


def then(client, answer, slug="soluna", **changes):
    return board(client, slug, **query_of(answer) | changes)


def listed(answer):
    """Each move of the list, in order, with the tone of its mark."""
    rows = re.findall(r'name="move" value="([^"]*)">(?:<b class="mark ([^"]*)")?', answer.text)
    return {html.unescape(move): tone for move, tone in rows}
