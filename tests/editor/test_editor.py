import html
import re
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from boardgames.editor.drawing import draw
from boardgames.editor.views import MOST_TAPS
from games.contract import Refused
from games.editing import Sketch
from games.position_text import read_position, write_position
from games.registry import get_game
from games.yellowhouse.setup import Setup
from tests.games.random_play import every_table, random_steps
from tests.games.test_positions import mutants
from tests.playing import HTMX

pytestmark = pytest.mark.django_db


def tapped(slug, taps, text=None):
    """As the site does it: the draft goes through its text after each tap."""
    editor = get_game(slug).editor
    sketch = Sketch(editor, editor.read(text or editor.blank))
    for tap in taps.split():
        sketch.tap(tap)
        sketch.draft = editor.read(editor.write(sketch.draft))
    return editor.write(sketch.draft)


def analysed(response):
    link = re.search(r'id="analyse" href="([^"]*)"', response.text)
    return link and parse_qs(urlsplit(html.unescape(link[1])).query)["position"][0]


def test_a_soluna_stack_takes_one_tap():
    taps = "stack-S6 stack-at-0 stack-more stack-at-5 stack-M4 stack-T1 turn-1 score0-2 to-3 next-1"
    assert tapped("soluna", taps) == "S7---.-M4T-.---- p2 2-0 to3 loser-chooses"


def test_a_tea_time_card_takes_its_side_from_its_cell_and_the_deck_follows():
    grid = " ".join(f"grid-{card}" for card in [*"HC", "none", *"QPM", "none", *"CRAPM"])
    text = tapped("teatime", f"{grid} held-at-2 held-1 held-at-6 held--1 held-0 held--1 turn-1")
    assert text == "Hc-q.pM-C.RAPm held-R.hr p2 round1 deck-H8C8R7Q9P8M8"


def test_alice_leaves_where_she_was():
    assert tapped("teatime", "grid-A grid-A").startswith("-A--.----.---- held-0.0")
    assert tapped("teatime", "grid-A alice-1").startswith("----.----.---- held-0.A")
    assert tapped("teatime", "alice-1 grid-A").startswith("A---.----.---- held-0.0")


def test_discarded_pairs_are_guessed_and_can_be_corrected():
    guessed = tapped("teatime", "round-2", "HcRq.pMhC.RqPm")
    assert guessed.endswith("round2 deck-H6C6R6Q6P6M6")
    corrected = tapped("teatime", "discard-H restore-M turn-1 grid-H", guessed)
    assert corrected.endswith("round2 deck-H4C6R6Q6P6M8")


def test_another_number_of_players_keeps_the_cards_that_have_room():
    text = tapped("teatime", "seats-4 turn-3 alice-3 seats-3", "HcRq.pMhC.RqPm")
    assert text.startswith("HcRq.pMhC.RqPm.---- held-0.0.0 p1")


def test_any_tea_time_table_can_be_copied_without_its_deck():
    game = get_game("teatime")
    for step in random_steps(game, 3, 1)[::4]:
        state = step.position.state
        taps = ["seats-3", f"round-{state.round}", f"turn-{state.mover}", f"alice-{state.alice}"]
        taps += [f"grid-{card.upper().replace('.', 'none')}" for card in state.grid]
        taps += [f"held-{count}" for held in state.collections for count in held]
        copy = read_position(game, tapped("teatime", " ".join(taps))).state
        assert (copy.grid, copy.scores, copy.round) == (state.grid, state.scores, state.round)


def yellow_house_taps(real):
    return [
        *(f"hands-{count}" for hand in real.hands for count in hand),
        *(f"level{card}-{level}" for card, level in enumerate(real.levels)),
        *(f"trick-{card}" for card in real.trick),
        *(f"scored{seat}-{n}" for seat in (0, 1) for n in range(4) if real.scored[seat][n]),
        *(f"support{seat}-{used}" for seat, used in enumerate(real.support)),
        f"turn-{real.turn}",
    ]


def test_any_yellow_house_table_can_be_copied_without_its_gifts_and_played_cards():
    game = get_game("yellowhouse")
    for step in random_steps(game, 2, 1)[2::9]:
        real = Setup.of(step.position.state)
        if real.in_round:
            text = tapped("yellowhouse", " ".join(yellow_house_taps(real)))
            copy = Setup.of(read_position(game, text).state)
            for field in ("hands", "turn", "levels", "trick", "support", "scored"):
                assert getattr(copy, field) == getattr(real, field), text


def test_gifts_that_were_set_stay_while_they_fit():
    taps = "hands-2 level0-2 level1-2 level2-2 level3-2 gift0-0 gift0-3 gift1-1 gift1-2 turn-1"
    assert "gave-MS.IP" in tapped("yellowhouse", taps)


@every_table
def test_any_draft_can_be_drawn_tapped_and_read_again(game, seats):
    random, editor = Random(0), game.editor
    for text in mutants(game, seats, 40):
        try:
            sketch = Sketch(editor, editor.read(text))
        except Refused:
            continue
        for _ in range(3):
            sketch.tap(random.choice(re.findall(r'value="([^"]*)"', draw(game, sketch, ""))))
            sketch.draft = editor.read(editor.write(sketch.draft))


@every_table
def test_a_position_that_is_opened_leads_to_its_own_analysis(client, game, seats):
    text = write_position(game, random_steps(game, seats, 1)[9].position)
    assert analysed(client.get(f"/games/{game.slug}/editor/", {"position": text})) == text


def test_an_impossible_draft_says_why_and_leads_nowhere(client):
    page = client.get("/games/soluna/editor/", {"tap": ["stack-S3", "stack-M2"]})
    assert (page.status_code, analysed(page)) == (200, None)
    assert "these stacks add up to 5" in page.text
    assert re.search(r'id="tap-stack-M2"[^>]* autofocus', page.text)
    assert '<input type="hidden" name="tap" value="stack-at-2">' in page.text


def test_htmx_gets_only_the_parts_that_change(client):
    answer = client.get("/games/soluna/editor/", {"tap": "stack-S3"}, headers=HTMX)
    assert 'value="S3---.----.---- p1 0-0 to4"' in answer.text
    assert "<h1" not in answer.text
    assert "autofocus" not in answer.text


def test_a_pasted_link_is_read_for_its_position(client):
    link = "https://example.org/games/soluna/analysis/?position=S4M4T4-.----.----+p2+1-0+to2#board"
    page = client.get("/games/soluna/editor/", {"position": link})
    assert analysed(page) == "S4M4T4-.----.---- p2 1-0 to2"


def test_unreadable_text_is_refused_and_kept_for_mending(client):
    page = client.get("/games/soluna/editor/", {"position": "SSS <b>"})
    assert page.status_code == 400
    assert "The part “&lt;b&gt;” cannot be read" in page.text
    assert 'value="SSS &lt;b&gt;"' in page.text


@pytest.mark.parametrize("tap", ["", "stack", "stack-S7", "stack-at-12", "turn-2", "to-٣", "x-1"])
def test_a_tap_that_fits_no_key_does_nothing(tap):
    assert tapped("soluna", tap) == get_game("soluna").editor.blank


def test_a_request_takes_only_so_many_taps(client):
    page = client.get("/games/soluna/editor/", {"tap": ["stack-S1"] * (MOST_TAPS + 1)})
    assert page.status_code == 400
    assert f"at most {MOST_TAPS} taps" in page.text


def test_each_tap_counts_towards_the_limit(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"editor_steps": "3/m/key"}
    taps = {"tap": ["stack-at-4", "stack-S1", "stack-M1"]}
    statuses = [client.get("/games/soluna/editor/", taps).status_code for _ in range(2)]
    assert statuses == [200, 429]
