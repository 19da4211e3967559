import re
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from boardgames.history.models import Entry, Tally
from boardgames.history.results import Results
from boardgames.matches import annulling, filing, finishing
from boardgames.matches.models import FollowUp, Match
from boardgames.matches.pages import pictures
from boardgames.matches.storage import snapshots
from boardgames.ratings import rating
from boardgames.ratings.models import START, Rating
from tests.playing import client_of, fresh, open_table, play_out, player, start

pytestmark = pytest.mark.django_db
URL = "/players/north/matches/"


def totals(query="", visitor="north"):
    return client_of(visitor).get(f"{URL}?{query}").context["totals"]()


def gains(query=""):
    return {game.slug: gain for game, gain in totals(query).gains}


def gained(slug="soluna"):
    return Rating.objects.of(player("north").pk, slug).points - START


def test_totals_follow_the_filters_and_add_up_to_each_games_rating(finished):
    finished(rated=True)
    finished("north", "east", rated=True)
    finished("east", "north", "teatime", rated=True)
    finishing.stop(start().code)
    assert (totals().matches, totals().results, totals().without_result) == (4, Results(2, 0, 1), 1)
    assert gains() == {"soluna": gained(), "teatime": gained("teatime")}
    assert gained() > 0 > gained("teatime")
    assert totals("opponent=east").results == Results(1, 0, 1)
    assert gains("result=loss") == {"teatime": gained("teatime")}
    assert gains("rated=no") == {}
    assert f"<dd>+{gained()}</dd>" in client_of("north").get(URL).text


def test_a_visitors_totals_leave_out_private_matches(finished):
    finished()
    finished(listed=False)
    assert (totals().matches, totals(visitor="east").matches) == (2, 1)


def test_an_annulled_match_leaves_the_totals_until_it_is_put_back(finished):
    code = finished(rated=True).code
    annulling.set_annulled(code, True)
    assert (totals().results, gains()) == (Results(), {})
    annulling.set_annulled(code, False)
    assert (totals().results, gains()) == (Results(wins=1), {"soluna": gained()})


def test_a_rating_that_follows_late_reaches_the_totals(finished, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(rating, "rate", lambda match: 1 / 0)
        finished(rated=True)
    assert (totals().results.wins, gains()) == (1, {})
    FollowUp.objects.update(due_at=timezone.now())
    filing.file_all(Match.objects.all())
    assert gains() == gains("opponent=south") == {"soluna": gained()} != {"soluna": 0}


def test_an_upgrade_copies_the_changes_of_older_matches(finished):
    finished(rated=True)
    Entry.objects.update(rating_change=None)
    import_module("boardgames.history.migrations.0004_rating_changes").copy_from_seats(apps, None)
    assert gains() == {"soluna": gained()}


def test_bots_are_told_apart_as_on_the_profile(finished):
    finished()
    finishing.resign(open_table(bots=(1,)).code, player("north"))
    assert (totals().results, totals().bots) == (Results(1, 0, 1), Results(losses=1))
    assert (totals("opponent=bot").results, totals("opponent=bot").bots) == (totals().bots, None)


def test_finishing_ahead_of_an_opponent_is_told_apart_from_winning():
    match = play_out(start("teatime", 3))
    _, middle, last = sorted(match.seated, key=lambda seat: seat.rank)
    page = client_of(middle.user).get(f"/players/{middle.name}/matches/?opponent={last.name}")
    found, tally = (
        page.context["totals"](),
        Tally.objects.get(user=middle.user, against=last.user_id),
    )
    shown = found.head_to_head or found.results
    assert (shown.wins, shown.shared, shown.losses) == (tally.wins, tally.shared, 0)


@pytest.mark.parametrize("url", [URL, "/players/north/", "/recent/"])
def test_rows_picture_the_final_position_with_only_their_games_pieces(client, finished, url):
    matches = [finished(), finished(slug="yellowhouse")]
    page = client.get(url).text
    assert all(pictures.of(fresh(match)).html in page for match in matches)
    assert all(f'id="{used}"' in page for used in re.findall(r'<use href="#([\w-]+)"', page))
    assert 'id="teatime-' not in page


def test_a_finished_matchs_picture_does_not_depend_on_the_hands():
    matches = [start("yellowhouse") for _ in range(4)]
    for match in matches:
        finishing.resign(match.code, player("south"))
    assert len({fresh(match).snapshot for match in matches}) > 1
    assert len({pictures.of(fresh(match)).html for match in matches}) == 1


def test_a_match_of_tea_time_that_was_played_out_pictures_the_collections():
    match = play_out(start("teatime"))
    held = [count for own in snapshots.position_of(match).state.collections for count in own]
    assert pictures.of(match).html.count("<use") == sum(map(bool, held)) > 0
