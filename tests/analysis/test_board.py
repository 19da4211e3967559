import html
import re
from random import Random

import msgspec
import pytest

from boardgames.analysis import tree
from boardgames.matches.models import Match
from boardgames.matches.storage.snapshots import position_of
from games.position import Event
from games.position_notation import PositionNotation
from games.position_text import read_position, write_position
from games.registry import get_game
from tests.analysis.pages import THROW, board, data, listed, query_of, then
from tests.games.random_play import every_table, random_steps
from tests.playing import client_of

pytestmark = pytest.mark.django_db

SOLUNA = get_game("soluna")
LAST_MOVE = "S8S4--.----.---- p1 0-0 to4"


def test_solunas_marks_come_with_the_board_best_first(client):
    answer = board(client, position=THROW)
    tones = list(listed(answer).values())
    assert (len(tones), set(tones)) == (132, {"won", "lost"})
    assert tones == sorted(tones, reverse=True)
    assert ">Proof</span> Wins in" in answer.text
    assert data(answer, "waiting") is None


def test_hidden_marks_stay_hidden_and_leave_no_trace_in_the_order(client):
    answer = then(client, board(client, position=THROW, marks="off"), move="a>b")
    position = read_position(SOLUNA, data(answer, "position"))
    assert list(listed(answer).items()) == [(move, "") for move in position.legal_moves(1)]
    assert "Proof" not in answer.text


def test_another_move_makes_a_branch_and_the_same_move_does_not(client):
    answer = board(client, position=THROW, moves="a>b,c>d", at=1, move="E > F")
    assert query_of(answer) == {"position": THROW, "moves": "a>b,c>d,1*e>f", "at": "3"}
    assert answer.text.count('class="branch"') == 1
    again = then(client, answer, at=1, move="c>d")
    assert query_of(again) == query_of(answer) | {"at": "2"}
    assert data(then(client, answer, at=0), "line") == "0 1 3"


def test_a_link_pasted_as_a_notation_opens_its_lines(client):
    first = board(client, position=THROW, moves="a>b,c>d", at=1)
    link = f" https://club.example/games/soluna/analysis/?{data(first, 'query')} "
    assert query_of(board(client, position=link)) == query_of(first)


def test_a_rounds_end_is_a_step_and_its_deal_can_be_drawn_again(client):
    ended = board(client, position=LAST_MOVE, move="a>b")
    assert "Player 1 wins round 1" in ended.text
    assert ended.text == board(client, position=LAST_MOVE, move="a>b").text
    dealt = then(client, ended, at=2)
    redealt = then(client, dealt, deal=1)
    assert data(redealt, "line") == "0 1 3"
    assert listed(redealt)
    assert data(redealt, "position") != data(dealt, "position")


def test_either_seat_may_give_first(client):
    dealt = board(client, "yellowhouse", seat=1, marks="off")
    given = then(client, dealt, "yellowhouse", move=next(iter(listed(dealt))))
    assert query_of(given)["moves"].startswith("1!give")
    assert "Player 1 to move" in then(client, given, "yellowhouse").text


@every_table
def test_a_random_walk_shows_what_the_rules_give(client, game, seats):
    random = Random(seats)
    position = game.rules.setup(seats, 0, {o.name: o.default for o in game.rules.options})
    answer = board(client, game.slug, position=game.notation.write(position), marks="off")
    known = {"0": read_position(game, data(answer, "position"))}
    for _ in range(12):
        at = random.choice([each for each in known if known[each].to_move][-2:])
        seat = random.choice(known[at].to_move)
        move = random.choice(known[at].legal_moves(seat))
        answer = then(client, answer, game.slug, at=at, seat=seat, move=move)
        reached = known[data(answer, "at")] = known[at].apply(Event(seat, move)).position
        assert data(answer, "position") == write_position(game, reached)


def test_a_won_match_invites_no_move(client):
    answer = board(client, position="S8S4--.----.---- p1 3-0 to4", move="a>b")
    assert "Player 1 wins the match." in answer.text
    assert not listed(answer)


def test_lines_that_grow_too_long_start_afresh_and_say_so(client, monkeypatch):
    monkeypatch.setattr(tree, "MOST_EVENTS", 2)
    answer = board(client, position=THROW, moves="a>b,c>d", move="e>f")
    assert query_of(answer) == {"position": "-S2-S2.-M2MM.TTTC p2 0-0 to4"}
    assert "start afresh" in answer.text


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"position": "<b>nonsense"}, "SM2-T"),
        ({"position": "SSSS.SSSS.SSSS"}, "one symbol shows 12 times"),
        ({"moves": "a>b,a>c"}, "Step 2 of this link cannot be played. There is no stack at a."),
        ({"moves": "a>b,2*c>d"}, "It follows no earlier step."),
        ({"moves": "a>b," * 150}, "at most 150 moves"),
        ({"moves": "a>b", "at": "2"}, "steps 0 to 1"),
        ({"at": "²"}, "small whole number"),
        ({"move": "a>a"}, "cannot go on itself"),
        ({"seat": "1"}, "not this player’s turn"),
        ({"deal": "1"}, "No deal is due"),
        ({"position": "", "seats": "3"}, "cannot be played by 3"),
    ],
)
def test_a_bad_address_gets_400_and_the_reason(client, query, reason):
    answer = client.get("/games/soluna/analysis/", {"position": THROW} | query)
    assert answer.status_code == 400
    assert reason in html.unescape(answer.text)
    assert "<b>nonsense" not in answer.text


def test_a_game_without_a_mind_has_no_marks_and_one_without_a_notation_no_board(
    client, monkeypatch
):
    monkeypatch.setattr(SOLUNA, "mind", None)
    page = client.get("/games/soluna/analysis/")
    assert set(listed(page).values()) == {""}
    assert "Invite a friend" in page.text
    assert not re.search('show-marks|name="bot"', page.text)
    monkeypatch.setattr(SOLUNA, "notation", None)
    assert client.get("/games/soluna/analysis/").status_code == 404


@pytest.mark.parametrize("button", [{"bot": "even"}, {"invite": "1"}])
def test_its_form_opens_an_unrated_table_at_the_position_on_my_side(button):
    client = client_of("north")
    page = client.get("/games/soluna/analysis/", {"position": THROW, "moves": "a>b"}).text
    form = re.search(r'id="play-form".*?action="([^"]*)"(.*?)</form>', page, re.DOTALL)
    ((name, value),) = button.items()
    assert f'name="{name}" value="{value}"' in form[2]
    position = re.search(r'name="position" value="([^"]*)"', form[2])[1]
    side = re.search(r'name="side" value="(\d)"[^>]* checked', form[2])[1]
    opened = client.post(form[1], {"position": position, "side": side, **button})
    client_of("south").post(f"{opened.url}join/")
    match = Match.objects.get()
    assert (match.rated, match.listed, match.seated[1].name) == (False, False, "north")
    assert write_position(SOLUNA, position_of(match)) == "-S2SS.MMMM.TTTC p2 0-0 to4"


def test_too_many_steps_get_429(client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"analysis_steps": "1/60s/key"}
    assert [board(client).status_code for _ in range(2)] == [200, 429]


@every_table
def test_a_garbled_link_is_shown_or_refused(client, game, seats):
    random, steps = Random(seats), random_steps(game, seats, 1)
    whole = {
        "position": write_position(game, steps[0].position),
        "moves": ",".join(step.event.text for step in steps[1:25]),
        "at": "9",
        "seat": "",
        "move": steps[10].event.text,
    }
    for _ in range(20):
        name, junk = random.choice(list(whole)), random.choice([*",*!%\0\n9", "%ff", "3*", "7!"])
        cut = random.randint(0, len(whole[name]))
        garbled = whole | {name: whole[name][:cut] + junk + whole[name][cut + 1 :]}
        assert board(client, game.slug, marks="off", **garbled).status_code in (200, 400)


def test_a_fourth_game_needs_only_a_notation(client, settings, monkeypatch):
    class Notation(PositionNotation):
        def write(self, state):
            return msgspec.json.encode(state).decode()

        def read(self, text):
            return msgspec.json.decode(text, type=game.rules.state_type)

    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.fourth_game.pebbles"]
    monkeypatch.setattr(game := get_game("pebbles"), "notation", Notation())
    answer = client.get("/games/pebbles/analysis/")
    assert 'id="edit"' not in answer.text
    for count in "313":
        assert count in listed(answer)
        answer = then(client, answer, "pebbles", move=count)
    assert "Player 1 wins the match." in answer.text
