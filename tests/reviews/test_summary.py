import re
from html import unescape

import pytest

from boardgames.matches import finishing
from boardgames.matches.models import Match
from boardgames.reviews.models import Judgement
from tests.playing import HTMX, client_of, fresh, move, play_out, start
from tests.reviews.conftest import resigned, review_of, reviewed, work
from tests.script import Answer

pytestmark = pytest.mark.django_db


@pytest.fixture
def lost():
    """A reviewed match of one round, its loser, and their last mistake."""
    match = play_out(start(options={"rounds_to_win": 1}))
    loser = match.seated[1 - match.outcome.winners[0]]
    slip = reviewed(match).judgements.filter(seat=loser.number).exclude(better="").last()
    assert slip
    return match, loser, slip


def test_a_lost_match_leads_to_its_deciding_move_in_one_step(lost):
    match, loser, slip = lost
    client = client_of(loser.user)
    link = re.search(r'id="deciding" href="([^"]*)"', client.get(match.get_absolute_url()).text)
    page = client.get(unescape(link[1]), follow=True)
    assert page.redirect_chain == [(f"{review_of(match)}{slip.event}/", 302)]
    assert "This decided the match" in page.text
    winner = client_of(match.seated[1 - loser.number].user)
    assert 'id="deciding"' not in winner.get(match.get_absolute_url()).text


def test_the_deciding_move_is_awaited_on_the_summary():
    match = play_out(start(options={"rounds_to_win": 1}))
    client = client_of(match.seated[1 - match.outcome.winners[0]].user)
    address = f"{review_of(match)}?open=deciding"
    assert "The deciding move opens when it is found." in client.get(address).text
    assert client.get(f"{review_of(match)}mistakes/").url == review_of(match)
    work()
    polled = client.get(address, headers=HTMX | {"HX-Current-URL": address})
    assert re.fullmatch(rf"{review_of(match)}\d+/", polled["HX-Redirect"])


def test_a_summary_has_accuracies_rounds_and_pictured_moments_that_hide_their_answers(lost):
    match, loser, slip = lost
    page = client_of(loser.user).get(review_of(match)).text
    tests = Judgement.objects.tests().filter(seat=loser.number)
    assert f"{tests.filter(after=1).count()} of {tests.count()} decision" in page
    assert page.count('class="sign ') == 2
    assert page.count('class="moment-picture"') == min(tests.filter(after=0).count(), 3)
    assert slip.better not in unescape(page)


def test_a_player_without_a_mistake_is_told_so_and_stays_on_the_summary(lost):
    match, loser, _ = lost
    Judgement.objects.filter(seat=loser.number).update(better="")
    page = client_of(loser.user).get(review_of(match), {"open": "deciding"})
    assert "The review found no mistake of yours." in page.text


def test_the_full_list_keeps_the_viewers_mistakes_apart_and_first(client):
    match = play_out(start(options={"rounds_to_win": 2}))
    slips = reviewed(match).judgements.exclude(better="")
    page = client_of(match.seated[1].user).get(f"{review_of(match)}mistakes/").text
    mine, theirs = page.split(f"Mistakes by {match.seated[0].name}")
    for seat, part in [(1, mine), (0, theirs)]:
        listed = list(map(int, re.findall(r'id="turn-(\d+)"', part)))
        assert listed == [each.event for each in slips.filter(seat=seat)] != []
    assert len(set(re.findall(r'<span class="muted">(.*)</span>', page))) > slips.count() / 2
    assert "Your mistakes" not in client.get(f"{review_of(match)}mistakes/").text


def test_a_round_that_was_resigned_is_not_shown_as_lost(client):
    match = resigned()
    reviewed(match)
    assert 'aria-label="Not played out"' in client.get(review_of(match)).text


def test_a_match_with_nothing_to_review_goes_to_its_replay(client):
    for match in (start(), resigned(moves=0)):
        for page in ("", "mistakes/", "2/"):
            answer = client.get(review_of(match) + page, follow=True)
            assert answer.redirect_chain[-1][0] == f"/matches/{match.code}/replay/"


def test_a_table_of_four_is_summed_up_for_a_seat_that_never_moved():
    match = move(start("teatime", 4))
    idle = match.seated[match.to_move[0]]
    finishing.resign(match.code, idle.user)
    reviewed(fresh(match))
    page = client_of(idle.user).get(review_of(match)).text
    assert page.count("<bdi>") >= 4
    assert "No move could change the result" in page


def test_on_one_device_no_seat_is_called_you():
    client = client_of("north")
    fields = {"one_device": "1", "names": ["Ada", "Rose"], "rounds_to_win": 1}
    url = client.post("/games/soluna/tables/", fields).url
    while (page := Answer(200, client.get(url).text, "")).version:
        client.post(f"{url}move/", {"move": page.moves[0], "version": page.version})
    assert 'id="deciding"' not in page.text
    reviewed(Match.objects.get())
    summary = client.get(f"{url}review/").text.partition('id="review-parts"')[2]
    assert "<bdi>Ada</bdi>" in summary
    assert not re.search(r"\bYour?\b", summary.partition("</main>")[0])
