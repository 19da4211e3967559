"""Whoever waits at a table, or is invited to one, hears what becomes of it."""

import pytest
from django.utils import timezone

from boardgames.lobby import blocking, challenges, due, rematches, tables
from boardgames.matches import calls, finishing
from boardgames.matches.models import Match
from boardgames.matches.pace import Pace
from boardgames.matches.starting import Terms
from games.registry import get_game
from tests.notifications.telling import unread, visit
from tests.playing import client_of, fresh, move, open_table, player, start

pytestmark = pytest.mark.usefixtures("time")
LIVE = Pace(180, 2)


def challenge(**terms):
    game = get_game("soluna")
    return challenges.challenge(game, player("north"), player("south"), Terms(**terms))


def told(name):
    return [notice.text for notice in player(name).notifications.unread().order_by("pk")]


def bar(name, here="/"):
    return [(call.headline, call.detail) for call in calls.of(player(name), here)]


def table_for_three():
    match = open_table("teatime", seats=3)
    tables.join(match.code, player("south"))
    return match


def test_a_cancelled_table_is_told_to_those_who_sat_at_it():
    tables.leave(table_for_three().code, player("north"))
    assert told("south") == ["Your table for Tea Time has closed. north cancelled it."]
    assert bar("south") == [("The table has closed", "north cancelled it.")]
    assert told("north") == bar("north") == []


def test_whoever_is_at_a_cancelled_table_reads_why_on_its_page():
    match = table_for_three()
    visit(player("south"), match.code, minutes=1)
    tables.leave(match.code, player("north"))
    assert told("south") == []
    assert "north cancelled it." in client_of("south").get(match.get_absolute_url()).text


@pytest.mark.parametrize(
    ("terms", "span", "why"),
    [
        ({"pace": LIVE}, {"minutes": 3}, "Its host was away from the site for too long."),
        ({}, {"days": 15}, "It waited too long for players."),
    ],
)
def test_a_challenge_that_lapses_is_told_to_both(time, terms, span, why):
    challenge(**terms)
    time.passes(**span)
    due.cancel_forsaken_tables(timezone.now())
    assert told("north") == told("south") == [f"The challenge to Soluna has closed. {why}"]


def test_a_challenge_that_was_read_and_then_withdrawn_is_told():
    match = challenge()
    client_of("south").get(match.get_absolute_url())
    tables.leave(match.code, player("north"))
    assert told("south") == ["The challenge to Soluna has closed. north cancelled it."]


def test_a_declined_rematch_for_three_is_told_to_both_who_waited():
    match = start("teatime", seats=3)
    finishing.resign(match.code, player("east"))
    for name in ("north", "south"):
        rematch = rematches.ask(match.code, player(name))
    challenges.decline(rematch.code, player("east"))
    assert told("north")[-1] == "east declined to play Tea Time."
    assert told("south")[-1].endswith("has closed. An invited player declined.")
    assert told("east") == []


def test_a_player_who_loses_a_seat_to_a_block_hears_only_of_the_seat():
    table_for_three()
    blocking.block(player("north"), player("south"))
    assert told("south") == ["Your seat at a table for Tea Time is no longer available."]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "The match is casual and public."),
        ({"rated": "on"}, "The match is rated and public."),
        ({"visibility": "link"}, "The match is casual and private."),
        ({"rated": "on", "visibility": "link"}, "The match is rated and private."),
    ],
)
def test_a_challenge_says_whether_it_is_rated_and_public(fields, words):
    south = client_of("south")
    sent = client_of("north").post("/games/soluna/tables/", {"opponent": "south", **fields})
    assert told("south")[0].endswith(words)
    assert words in south.get(sent.url).text
    assert Match.objects.get().listed == ("public" in words)


def test_the_form_of_a_challenge_offers_to_keep_it_private():
    page = client_of("north").get("/games/soluna/?challenge=south").text
    assert "Who can watch" in page
    assert 'name="visibility" value="link"' in page


def test_a_challenge_is_in_the_call_bar_until_it_is_opened():
    match = challenge(pace=LIVE, rated=True)
    assert bar("south") == [("New challenge for you", f"north · {LIVE.label} · Rated · Soluna")]
    client_of("south").get(match.get_absolute_url())
    assert bar("south") == []


def test_a_challenge_leaves_the_call_bar_when_it_is_withdrawn_or_old(time):
    tables.leave(challenge().code, player("north"))
    assert bar("south") == []
    challenge()
    time.passes(minutes=31)
    assert (bar("south"), unread(player("south"))) == ([], ["challenge"])


def test_a_challenge_leaves_a_live_board_undisturbed():
    live = start(names=("south", "east"), pace=LIVE)
    challenge()
    assert bar("south", live.get_absolute_url()) == []


def offer_a_rematch():
    match = start()
    finishing.resign(match.code, player("north"))
    rematches.ask(match.code, player("north"))
    return fresh(match)


def test_a_rematch_calls_from_every_page_but_the_board_that_offers_it():
    path = offer_a_rematch().get_absolute_url()
    assert [headline for headline, _ in bar("south", f"{path}replay/")] == ["Rematch offered"]
    assert bar("south", path) == []


def test_only_the_other_player_is_asked_to_join_the_rematch():
    match = offer_a_rematch()
    north, south = (client_of(n).get(match.get_absolute_url()).text for n in ("north", "south"))
    assert ("Join the rematch" in north, "Join the rematch" in south) == (False, True)
    assert f'id="rematch" href="{match.rematch.get_absolute_url()}"' in north


def awaiting_north(pace):
    match = start(pace=pace)
    while 0 not in match.to_move:
        match = move(match)
    return match


def test_next_match_leads_through_all_that_await_and_round_again():
    ring = [awaiting_north(Pace(days=days)).code for days in (1, 2, 2, 0)]
    north, seen = client_of("north"), [""]
    for _ in range(5):
        seen.append(north.get("/next/", {"after": seen[-1]}).url.split("/")[-2])
    assert seen[1:] == [*ring, ring[0]]


@pytest.mark.parametrize("pace", [Pace(), Pace(days=1), LIVE], ids=str)
def test_next_match_is_offered_on_either_turn_and_at_the_end_unless_live(pace):
    match = start(pace=pace)

    def offered():
        pages = (client_of(n).get(match.get_absolute_url()) for n in ("north", "south", "east"))
        return [page.text.count(f"/next/?after={match.code}") for page in pages]

    due = [0, 0, 0] if pace.bank else [1, 1, 0]
    assert offered() == due
    finishing.resign(match.code, player("north"))
    assert offered() == due
