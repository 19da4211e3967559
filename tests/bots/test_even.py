from random import Random

import pytest

from boardgames.accounts.models import User
from boardgames.bots import practice, tuning
from boardgames.bots.models import EvenResult
from boardgames.lobby import rematches
from boardgames.matches import annulling, filing, finishing, playing
from boardgames.matches.changing import locked
from boardgames.matches.models import EVEN_BOT, Match, Status
from boardgames.matches.scene import version_of
from boardgames.matches.storage import snapshots
from boardgames.matches.storage.records import record_of
from boardgames.privacy import merging
from boardgames.web.refusals import Invalid
from games import even
from games.thinking import Question, answer
from tests.playing import client_of, fresh, legal_moves, open_table, player

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    monkeypatch.setattr(playing, "chance", Random(0))


def against_even(host="north"):
    return open_table(host=host, bots=(EVEN_BOT,), options={"rounds_to_win": 1})


def finish(match, *, win):
    """The winner plays perfectly, and the other at random."""
    while (match := fresh(match)).status == Status.PLAYING:
        seat = match.seated[match.to_move[0]]
        level = 4 if bool(seat.user_id) == win else 0
        text = answer(Question.of(snapshots.position_of(match), seat.number, level, 1))
        playing.play(match.code, seat, text, version_of(match, seat.number))
    filing.file_away(match.code)
    match = fresh(match)
    assert (0 in match.outcome.winners) == win
    return match


def play_moves(match, count):
    while (match := fresh(match)).moves_made[0] < count or match.to_move != [0]:
        seat = match.seated[match.to_move[0]]
        text = legal_moves(match, seat.number)[0]
        playing.play(match.code, seat, text, version_of(match, seat.number))
    return match


def level(name="north", slug="soluna"):
    return tuning.latest_levels(player(name).pk, slug)[-1]


def page_of(match):
    return client_of("north").get(match.get_absolute_url()).text


def test_a_win_raises_the_level_for_that_player_and_game_and_says_so():
    match = finish(against_even(), win=True)
    assert (level(), level("south"), level(slug="teatime")) == (1.6, 1, 1)
    assert "The bot’s level rises from 1.0 to 1.6." in page_of(match)
    assert "From 1.0 to 1.6 in your last match." in client_of("north").get("/games/soluna/").text
    record = record_of(match).to_json()
    assert (record["players"], record["even_level"]) == (["north", "Bot-even"], 1)


def test_a_rematch_is_played_at_the_new_level():
    match = finish(against_even(), win=False)
    assert "falls from 1.0 to 0.4." in page_of(match)
    rematch = Match.objects.get(code=rematches.ask(match.code, player("north")).code)
    assert "Level 0.4" in page_of(rematch)


def test_a_match_keeps_its_level_while_others_end(bots_think, monkeypatch):
    waiting, asked = against_even(), []
    finish(against_even(), win=True)
    monkeypatch.setattr(even, "choose", lambda *given: asked.append(given[3]) or given[2][0])
    waiting = play_moves(waiting, 0)
    playing.play(waiting.code, player("north"), legal_moves(waiting, 0)[0], version_of(waiting, 0))
    bots_think()
    assert (asked, level()) == ([1], 1.6)


def test_the_follower_may_run_twice():
    first = finish(against_even(), win=True)
    finish(against_even(), win=True)
    with locked(first.code) as match:
        tuning.follow(match)
    assert tuning.latest_levels(player("north").pk, "soluna", 9) == [1, 1.6, 2.2]


def test_annulling_takes_a_result_out_and_restoring_puts_it_back():
    finish(against_even(), win=True)
    lost = finish(against_even(), win=False)
    for annulled, expected in ((True, 1.6), (False, 1.2)):
        annulling.set_annulled(lost.code, annulled=annulled)
        filing.file_away(lost.code)
        assert level() == expected


@pytest.mark.parametrize(("moves", "expected"), [(0, 1), (4, 1), (5, 0.4)])
def test_resigning_counts_only_after_five_moves(moves, expected):
    match = play_moves(open_table(bots=(EVEN_BOT,)), moves)
    finishing.resign(match.code, player("north"))
    filing.file_away(match.code)
    assert level() == expected
    assert ("So short a match" in page_of(match)) == (expected == 1)


def test_cancelling_changes_nothing():
    match = play_moves(open_table(bots=(EVEN_BOT,)), 5)
    finishing.vote_to_cancel(match.code, player("north"), agree=True)
    filing.file_away(match.code)
    assert not EvenResult.objects.exists()


@pytest.mark.parametrize("aid", [practice.ask_for_hint, practice.take_back])
@pytest.mark.parametrize(("win", "expected"), [(True, 1), (False, 0.4)])
def test_with_help_a_loss_counts_and_a_win_does_not(aid, win, expected):
    match = play_moves(against_even(), 1)
    aid(match.code, player("north"))
    match = finish(match, win=win)
    assert level() == expected
    assert ("does not raise the bot’s level" in page_of(match)) == win


def test_trying_again_takes_the_nearest_level_and_tunes_nothing():
    finish(against_even(), win=True)
    original = finish(against_even(), win=True)
    assert practice.level_for(original) == 2
    again = practice.try_again(practice.opening_of(original, 1), player("north"), EVEN_BOT, 0)
    assert fresh(again).seated[1].even_level == 2.2
    finish(again, win=False)
    assert level() == 2.2


def test_a_guests_results_join_the_accounts_in_their_order():
    guest = User.objects.create_user("visitor", is_guest=True)
    finish(against_even("visitor"), win=True)
    finish(against_even(), win=False)
    merging.merge(guest, player("north"))
    assert tuning.latest_levels(player("north").pk, "soluna", 9) == [1, 1.6, 1.2]


def test_at_a_larger_table_all_bots_share_one_level():
    url = client_of("north").post("/games/teatime/tables/", {"bot": " Even", "seats": 3}).url
    match = play_moves(Match.objects.get(), 5)
    assert [(one.name, one.even_level) for one in match.seated[1:]] == [("Bot-a", 1), ("Bot-b", 1)]
    client_of("north").post(f"{url}resign/")
    filing.file_away(match.code)
    assert level(slug="teatime") == 0.4


def test_the_even_bot_plays_one_person_alone():
    with pytest.raises(Invalid, match="needs all the other seats"):
        open_table("teatime", seats=3, bots=(EVEN_BOT, 2))
    for seats, status in ((3, 422), (2, 302)):
        url = open_table("teatime", seats=seats).get_absolute_url()
        assert client_of("north").post(f"{url}add-bot/", {"bot": "even"}).status_code == status
    assert Match.objects.get(status=Status.PLAYING).seated[1].even_level == 1


@pytest.mark.parametrize("bot", [0, 5, EVEN_BOT, 1.5])
def test_no_other_number_names_a_bot(bot):
    refused = client_of("north").post("/games/soluna/tables/", {"bot": bot})
    assert (refused.status_code, Match.objects.count()) == (422, 0)
    assert "Choose one of: even, 1, 2, 3, 4." in refused.text
