"""The site in each language, and the check that keeps the catalogues whole."""

import json
import re
import shutil
import subprocess
import sys
from gettext import GNUTranslations
from pathlib import Path

import pytest
from django.conf import settings
from django.template import engines
from django.utils import translation
from jinja2.ext import extract_from_ast

from games.contract import Refused
from games.position import Event
from games.registry import get_game
from tests import playing
from tests.games.probes import probe_for
from tests.games.random_play import NAMES, every_table, random_steps
from tests.games.test_boards import Elements, choices, drawn
from tests.script import Script

CHECKOUT = Path(__file__).parents[1]
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != "en"]
GEOMETRY = ("x", "y", "cx", "cy", "r", "d", "width", "height", "transform", "viewbox", "data-level")


def asking(language):
    return {"Accept-Language": language}


@pytest.mark.parametrize(
    ("asked", "language", "words"),
    [
        ("fr-CA,fr;q=0.9", "fr", "Tables ouvertes"),
        ("de-AT", "de", "Offene Tische"),
        ("ja", "en", "Open tables"),
    ],
)
def test_a_page_is_in_the_browsers_language(db, client, asked, language, words):
    page = client.get("/games/soluna/", headers=asking(asked)).text
    assert f'<html lang="{language}"' in page
    assert words in page


@pytest.mark.parametrize(
    ("language", "scores"),
    [
        ("en", ["0 points", "1 point", "2 points"]),
        ("fr", ["0 point", "1 point", "2 points"]),
        ("de", ["0 Punkte", "1 Punkt", "2 Punkte"]),
    ],
)
def test_plurals_follow_each_languages_rule(language, scores):
    with translation.override(language):
        assert [get_game("teatime").wording.score(score) for score in range(3)] == scores


@pytest.mark.parametrize(
    ("language", "logged", "refused"),
    [
        ("en", "the discs are thrown", "A stack cannot go on itself."),
        ("fr", "les disques sont lancés", "Une pile ne peut pas aller sur elle-même."),
        ("de", "Die Scheiben sind geworfen", "Ein Stapel kann nicht auf sich selbst."),
    ],
)
def test_the_log_and_a_refusal_are_in_the_viewers_language(db, language, logged, refused):
    match = playing.start("soluna")
    client = playing.client_of(match.seated[match.to_move[0]].user)
    page = client.get(match.get_absolute_url(), headers=asking(language))
    assert logged in page.text
    fields = {"move": "a>a", "version": playing.version_in(page)}
    answer = client.post(f"{match.get_absolute_url()}move/", fields, headers=asking(language))
    assert answer.status_code == 422
    assert refused in answer.text


def test_viewers_of_one_match_are_pushed_its_board_in_their_own_languages(site):
    north, south, watcher = Script(site, "north"), Script(site, "south"), Script(site)
    path = north.post("/games/soluna/tables/").location
    with (
        watcher.socket(f"{path}?language=fr") as french,
        watcher.socket(f"{path}?language=de") as german,
        watcher.socket(f"{path}?language=xx") as unknown,
    ):
        south.post(f"{path}join/")
        assert "les disques sont lancés" in json.loads(french.recv(10))["html"]
        assert "Die Scheiben sind geworfen" in json.loads(german.recv(10))["html"]
        assert "the discs are thrown" in json.loads(unknown.recv(10))["html"]


def refusals_in(game, position):
    for seat in position.to_move:
        for move in probe_for(game).MOVES:
            try:
                position.apply(Event(seat, move))
            except Refused as refused:
                yield refused


def sentences(game, steps, refusals, names):
    said = [game.wording.note(note, names) for step in steps for note in step.notes]
    said += [game.wording.refusal(refused) for refused in refusals]
    for position in (step.position for step in steps):
        for seat in position.to_move:
            view = position.view(seat)
            said += [game.board.prompt(view), game.board.read_out(view, names)]
            said += [choice.label for choice in choices(game, position, seat)]
    return [str(sentence) for sentence in said]


@every_table
def test_every_sentence_of_a_match_is_translated(game, seats):
    steps = random_steps(game, seats, 2)
    refusals = {each.code: each for step in steps[::3] for each in refusals_in(game, step.position)}
    english = sentences(game, steps, refusals.values(), NAMES[:seats])
    assert refusals
    for language in TRANSLATED:
        with translation.override(language):
            translated = sentences(game, steps, refusals.values(), NAMES[:seats])
        for original, sentence in zip(english, translated, strict=True):
            assert sentence != original
            assert "%(" not in sentence


@every_table
def test_a_board_changes_its_words_with_the_language_but_not_its_geometry(game, seats):
    steps = random_steps(game, seats, 1)
    for step in [*steps[::5], steps[-1]]:
        view = step.position.view(0)
        english = drawn(game, view, NAMES[:seats])
        for language in TRANSLATED:
            with translation.override(language):
                board = drawn(game, view, NAMES[:seats])
            assert board != english
            assert Elements(board).values(*GEOMETRY) == Elements(english).values(*GEOMETRY)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_keeps_the_markup_of_its_source(language):
    with (settings.LOCALE_PATHS[0] / language / "LC_MESSAGES/django.mo").open("rb") as file:
        catalogue = GNUTranslations(file)._catalog
    tags = re.compile(r"</?[a-z][^>]*>")
    for key, text in catalogue.items():
        source = key if isinstance(key, str) else key[0]
        assert sorted(tags.findall(text)) == sorted(tags.findall(source))


def test_no_sentence_of_a_jinja_template_escapes_the_catalogue():
    """Django's extractor finds `_("…")` only at the start of a `{{ }}`."""
    boards = engines["boards"].env
    sentences = {
        sentence
        for path in CHECKOUT.glob("templates/*/*.jinja")
        for _, _, sentence in extract_from_ast(boards.parse(path.read_text("utf-8")))
    }
    with (settings.LOCALE_PATHS[0] / "de/LC_MESSAGES/django.mo").open("rb") as file:
        assert {"Resign", "Stacks"} <= sentences <= GNUTranslations(file)._catalog.keys()


CATALOGUE = r"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

#, python-format
msgid "%(n)s cat"
msgid_plural "%(n)s cats"
msgstr[0] "%(n)s chat"
msgstr[1] "%(n)s chats"
"""


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs GNU gettext")
@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("art.svg", "<svg>", '<svg>{% translate "Moon" %}', "untranslated"),
        ("django.po", '"%(n)s chats"', '""', "untranslated"),
        ("django.po", "#, python", "#, fuzzy, python", "fuzzy"),
        ("django.po", "%(n)s chats", "%(count)s chats", "does not compile"),
        ("django.po", "chats", "matous", "stale"),
    ],
)
def test_the_check_fails_on_each_kind_of_fault(tmp_path, file, old, new, fault):
    for path, text in {
        "boardgames/locale/fr/LC_MESSAGES/django.po": CATALOGUE,
        "games/words.py": 'ngettext("%(n)s cat", "%(n)s cats", 2)',
        "templates/art.svg": "<svg></svg>",
    }.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(text)
    tool = [sys.executable, CHECKOUT / ".ci/messages.py"]
    subprocess.run(tool, cwd=tmp_path, check=True)
    [spoilt] = tmp_path.rglob(file)
    spoilt.write_text(spoilt.read_text().replace(old, new))
    result = subprocess.run([*tool, "--check"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert fault in result.stdout
