"""A match of each game, by clicks, in Firefox and in WebKit. Screenshots stay in `tmp_path`."""

import json
from random import Random

import pytest

from tests.browser.engines import Firefox, WebKit, wait_for
from tests.browser.remote import RemoteMatch
from tests.browser.table import READ_MOVES
from tests.browser.test_settings import PAPER

BOARD = "document.getElementById('board').dataset"
NOTE_FAULTS = """(window.faults = []) && ['error', 'unhandledrejection', 'securitypolicyviolation']
    .forEach((kind) => addEventListener(kind, (event) =>
        faults.push(`${kind}: ${event.message ?? event.reason ?? event.violatedDirective}`)))"""
# A module that has failed to load or to run fails again.
IMPORT_AGAIN = """document.querySelectorAll('script[type=module]').forEach(({src}) =>
    import(src).catch((error) => faults.push(`${src}: ${error}`)))"""
UNCOVERED_CENTRE = """(selector) => {
    const target = document.querySelector(selector);
    const {x, y, width, height} = target.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    return target.contains(document.elementFromPoint(...centre)) && centre;
}"""


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    with request.param.launch(tmp_path_factory.mktemp("browser")) as engine:
        yield engine


def find(engine, selector, of=" !== null"):
    return engine.evaluate(f"document.querySelector({json.dumps(selector)}){of}")


def click(engine, selector):
    centre = f"({UNCOVERED_CENTRE})({json.dumps(selector)})"
    engine.click(*wait_for(f"{selector} to be uncovered", lambda: engine.evaluate(centre)))


def choose(engine, move):
    if find(engine, recap := ".recap[open] > summary"):
        click(engine, recap)
    for count, key in enumerate(move["picks"], start=1):
        piece = f'[data-piece="{key}"]'
        if int(find(engine, piece, ".dataset.picked") or 0) < move["picks"][:count].count(key):
            click(engine, piece)
    if find(engine, button := f'#actions [data-move="{move["value"]}"]'):
        click(engine, button)


def wait_until(engine, expression):
    wait_for(expression, lambda: engine.evaluate(expression))


def photograph(engine, path):
    wait_until(engine, "document.getAnimations().every(({playState}) => playState !== 'running')")
    path.write_bytes(engine.screenshot())


@pytest.mark.parametrize(
    ("slug", "options"), [("soluna", {"rounds_to_win": 2}), ("teatime", {}), ("yellowhouse", {})]
)
def test_a_whole_match_is_played_by_clicks(engine, site, tmp_path, slug, options):
    match = RemoteMatch(site, None, slug, pace="600+5", **options)
    me, other = match.players
    engine.goto(f"{site.url}/games/{slug}/")
    for name, value in me.cookies.items():
        engine.evaluate(f"document.cookie = '{name}={value}; path=/'")
    engine.goto(site.url + match.path)
    wait_until(engine, "document.readyState === 'complete'")
    engine.evaluate(NOTE_FAULTS)
    engine.evaluate(IMPORT_AGAIN)
    wait_for("the socket", lambda: find(engine, '.seat.own [data-state="here"]'))

    random, meant = Random(0), []
    while (turn := match.turn())[0]:
        if turn[0] is other:
            match.play(1)
            continue
        wait_until(engine, f"{BOARD}.version === '{turn[1].version}'")
        if len(meant) == 2:
            photograph(engine, tmp_path / "playing.png")
        moves = engine.evaluate(f"({READ_MOVES})()")
        most = max(len(move["picks"]) for move in moves)
        choose(engine, move := random.choice([m for m in moves if len(m["picks"]) == most]))
        meant.append(move["value"])
        wait_until(engine, f"{BOARD}.version !== '{turn[1].version}'")

    wait_until(engine, f"{BOARD}.status === 'over'")
    photograph(engine, tmp_path / "over.png")
    record = json.loads(me.get(f"{match.path}record.json").text)
    seat = record["players"].index("north")
    assert [event["move"] for event in record["events"] if event.get("seat") == seat] == meant
    assert find(engine, "#log", ".children.length") == len(record["events"]) + 1
    assert engine.evaluate("faults") == []


def test_each_theme_has_its_own_colours(engine, site):
    engine.goto(f"{site.url}/accounts/login/")
    wait_until(engine, "document.readyState === 'complete'")
    for theme, colour in PAPER.items():
        engine.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
        assert engine.evaluate("getComputedStyle(document.body).backgroundColor") == colour
