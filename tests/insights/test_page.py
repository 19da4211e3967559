import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from boardgames.accounts import guests
from boardgames.accounts.models import Policy
from boardgames.bots import practice
from boardgames.history.models import Tally
from boardgames.history.results import Results
from boardgames.insights import window
from boardgames.insights.models import CatchUp, Summary
from boardgames.matches import annulling, finishing, playing
from boardgames.matches.models import EVEN_BOT, Match, Origin
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from boardgames.privacy.deleting import delete_account
from boardgames.reviews.accuracy import accuracy_of
from boardgames.reviews.models import Judgement
from boardgames.reviews.story import story_of
from games.registry import get_game
from tests.insights.conftest import look
from tests.insights.samples import summarise_all
from tests.playing import (
    client_of,
    fresh,
    legal_moves,
    move,
    open_table,
    play_out,
    player,
    start,
)

pytestmark = pytest.mark.django_db


def rows(response, name):
    return {row.label: row.results for row in response.context[name].rows}


def against_a_bot(level=1):
    """With the person to move."""
    match = fresh(open_table(bots=(level,)))
    bot = match.seated[match.to_move[0]]
    if bot.bot_level:
        text = legal_moves(match, bot.number)[0]
        playing.play(match.code, bot, text, version_of(match, bot.number))
    return fresh(match)


def test_a_summary_agrees_with_the_review_and_the_score(work):
    match = play_out(start())
    work()
    story, summaries = story_of(match), [seat.summary for seat in match.seated]
    for seat, own, other in zip(match.seated, summaries, summaries[::-1], strict=True):
        mistakes = Judgement.objects.filter(seat=seat.number).exclude(better="").count()
        assert own.mistakes == mistakes > 0
        assert own.decisions == accuracy_of(story, seat.number).decisions
        assert list(map(sum, zip(*own.thirds, strict=True))) == [own.mistakes, own.decisions]
        assert own.kept + own.stolen == seat.score
        assert (own.winning, own.winning - own.kept) == (other.losing, other.stolen)


def test_a_round_that_was_broken_off_is_neither_kept_nor_placed(finished, work):
    finished()
    work()
    assert any(one.decisions for one in Summary.objects.all())
    assert all(one.thirds == [[0, 0]] * 3 for one in Summary.objects.all())
    assert not any(one.winning or one.losing for one in Summary.objects.all())


def test_results_are_split_by_opening_pace_and_opponent(finished):
    won, lost = finished(), finished("east", "north", pace=Pace(days=3))
    for match, opener in ((won, "north"), (lost, "east")):
        Match.objects.filter(pk=match.pk).update(first=match.seat_of(player(opener)).number)
    page, win, loss = look(), Results(wins=1), Results(losses=1)
    assert rows(page, "opening") == {"You opened": win, "You did not open": loss}
    assert rows(page, "paces") == {"Untimed": win, "Turn-based": loss}
    assert rows(page, "opponents") == {"south": win, "east": loss}


def test_one_match_gives_counts_and_what_is_needed_but_no_percentage(work):
    play_out(start())
    work()
    text = look().text.split("<main")[1]
    assert "%" not in text
    for said in ("Too early to say", "19 more reviewed matches", "Needs 9 more matches"):
        assert said in text


def test_a_player_with_no_match_is_given_something_to_do():
    assert "Play Soluna to see your progress" in look().text
    assert "Your insights" not in client_of("north").get("/players/north/").text


def test_a_game_that_is_off_keeps_its_insights_and_is_not_offered(finished):
    finished()
    Policy(games_off=["soluna", "teatime"]).save()
    assert "/games/teatime/" not in look().text
    assert client_of("north").get("/games/teatime/insights/").url == "/players/north/"


def test_a_game_with_no_mind_shows_results_alone(finished, monkeypatch):
    monkeypatch.setattr(get_game("soluna"), "mind", None)
    finished()
    text = look().text
    assert ("By opponent" in text, "Accuracy" in text) == (True, False)
    assert "Results by opening" in client_of("north").get("/players/north/").text
    assert not CatchUp.objects.exists()


def test_only_their_player_sees_insights_or_starts_their_reviews(client, finished):
    finished()
    for visitor in (client, client_of("south")):
        assert "Your insights" not in visitor.get("/players/north/").text
    assert not CatchUp.objects.exists()
    assert client.get("/games/soluna/insights/").status_code == 302
    assert "/games/soluna/insights/" in client_of("north").get("/players/north/").text


def test_aided_and_staged_matches_are_left_out(finished):
    north = player("north")
    hinted, undone = against_a_bot(), move(against_a_bot())
    practice.ask_for_hint(hinted.code, north)
    practice.take_back(undone.code, north)
    retried = practice.try_again(practice.opening_of(finished("east", "west"), 2), north, 1)
    shared, placed = start(), start()
    Match.objects.filter(pk=shared.pk).update(origin=Origin.ONE_DEVICE)
    Match.objects.filter(pk=placed.pk).update(start_position="any")
    for match in (move(hinted), move(fresh(undone)), retried, shared):
        finishing.resign(match.code, north)
    finishing.resign(placed.code, north)
    assert look().context["played"] == 0
    finishing.resign(move(against_a_bot()).code, north)
    assert rows(look(), "opponents") == {"Bot-1": Results(losses=1)}


def test_the_even_bot_goes_by_its_name_here_and_in_the_historys_filter():
    match = against_a_bot(EVEN_BOT)
    finishing.resign(match.code, player("north"))
    [name] = rows(look(), "opponents")
    assert name in [seat.name for seat in match.seated]
    assert match.code in client_of("north").get(f"/players/north/matches/?opponent={name}").text


def test_an_annulled_match_drops_out_until_it_is_put_back(work):
    code = play_out(start()).code
    work()
    for annulled, count in ((True, 0), (False, 1)):
        annulling.set_annulled(code, annulled)
        page = look().context
        assert (page["played"], page["trend"].rate.matches) == (count, count)


def test_a_guests_matches_follow_them_on_both_sides(finished, work):
    finished("visitor", "south")
    look("visitor")
    work()
    guests.merge(player("visitor"), player("north"))
    assert (look().context["reviewed"], look().context["waiting"]) == (1, 0)
    assert rows(look("south"), "opponents") == {"north": Results(losses=1)}


def test_an_opponent_shows_under_their_present_name_even_once_deleted(finished):
    finished()
    south = player("south")
    south.username = "austral"
    south.save()
    look("austral")
    assert list(rows(look(), "opponents")) == ["austral"]
    delete_account(south)
    assert rows(look(), "opponents") == {f"deleted-{south.pk}": Results(wins=1)}
    assert not CatchUp.objects.filter(user=south).exists()


def test_results_by_opponent_are_those_of_the_profiles_record():
    finishing.resign(move(start("teatime", 3)).code, player("south"))
    play_out(start("teatime", 3))
    for name in ("north", "south"):
        tallies = Tally.objects.filter(user=player(name), against__gt=0)
        assert {player(n).pk: r for n, r in rows(look(name, "teatime"), "opponents").items()} == {
            one.against: Results(one.wins, one.shared, one.losses) for one in tallies
        }


def test_a_long_history_is_charted_from_its_latest_matches_in_as_many_queries(monkeypatch):
    call_command("fill", players=4, matches=130, pool=1, verbosity=0)
    summarise_all("sample-1")
    client, queries = client_of("sample-1"), []
    client.get("/games/soluna/insights/")  # Fills the caches.
    for size in (10, 60):
        monkeypatch.setattr(window, "LATEST", size)
        with CaptureQueriesContext(connection) as captured:
            page = client.get("/games/soluna/insights/")
        queries.append(len(captured))
        assert f"your latest {size} matches" in page.text
        assert page.context["trend"].until == player("sample-1").seats.latest("ended_at").ended_at
    assert queries[0] == queries[1]
    assert "You are getting better" in page.text
    assert "You go wrong most often early" in page.text
    assert "You are getting better" in client.get("/players/sample-1/").text
