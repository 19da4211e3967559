import re
from dataclasses import replace

import pytest

from boardgames.matches.storage.records import record_of
from boardgames.replays.replay import Replay
from boardgames.reviews import wording
from boardgames.reviews.chart import Chart
from boardgames.reviews.luck import luck_and_play
from boardgames.reviews.models import Judgement, Review
from boardgames.reviews.story import Story
from games.review import moves_of
from tests.playing import HTMX, client_of, play_out, start
from tests.reviews.conftest import replay_of, resigned, reviewed, work

pytestmark = pytest.mark.django_db


def retry_in(page):
    return {
        name: int(value) for name, value in re.findall(r'name="(event|seat)" value="(\d+)"', page)
    }


def test_opening_a_replay_asks_for_its_review_and_shows_progress(client):
    match = resigned()
    page = client.get(replay_of(match)).text
    assert "Judged 0 of 4 moves" in page
    assert "Refresh the review" in page
    work()
    part = client.get(f"/matches/{match.code}/review/?event=1", headers=HTMX).text
    assert 'data-state="done"' in part
    assert "Every judgement is proved" in part


def test_a_match_in_play_and_an_upload_get_no_review(client):
    playing = start()
    assert client.get(f"/matches/{playing.code}/review/", headers=HTMX).status_code == 404
    assert client.get(f"/matches/{playing.code}/review/", follow=True).status_code == 409
    assert not Review.objects.exists()
    record = client.get(f"/matches/{resigned().code}/record.json").text
    page = client.post("/replays/", {"text": record}, follow=True).text
    assert 'id="table"' in page
    assert 'id="review"' not in page
    assert "try-again" not in page


def test_a_game_without_a_mind_has_no_review(client, monkeypatch):
    monkeypatch.setattr(start().game, "mind", None)
    page = client.get(replay_of(resigned())).text
    assert 'id="review"' not in page
    assert "try-again" not in page
    assert not Review.objects.exists()


def test_luck_is_told_to_a_player_and_by_name_to_others(client):
    match = play_out(start())
    review = reviewed(match)
    steps = list(record_of(match).steps())
    deals = [number for number, step in enumerate(steps) if step.event.seat is None]
    dealt = kept = regained = 0
    for deal, end in zip(deals, [*deals[1:], len(steps)], strict=True):
        first = review.judgements.get(event=deal + 2)
        if (first.seat == 1) == bool(first.before):
            dealt += 1
            won = steps[end - 1].position.scores[1] - steps[deal].position.scores[1]
            slips = review.judgements.filter(event__range=(deal + 2, end), seat=1, after=0)
            kept, regained = kept + won, regained + (won and slips.exists())
    assert dealt
    told = f"could have won {dealt} rounds? with best play, and "
    told += f"won (it|{kept} of them)\\." if kept else f"lost (it|all {dealt})\\."
    told += f" Of those, {regained} w(as|ere) given away" if regained else "(?! Of those)"
    assert re.search(f"You {told}", client_of(match.seated[1].user).get(replay_of(match)).text)
    assert re.search(f"{match.seated[1].name} {told}", client.get(replay_of(match)).text)


def test_a_mistake_leads_to_its_better_move_and_a_try_again_from_before_it(client):
    match = play_out(start())
    mistake = reviewed(match).judgements.filter(better__contains=">").last()
    page = client.get(replay_of(match), {"event": mistake.event}).text
    assert "The move played gave away a won round." in page
    assert "data-picked" not in page
    page = client.get(replay_of(match), {"event": mistake.event, "better": 1}).text
    assert set(re.findall(r'data-piece="(\w+)"[^>]* data-picked', page)) == set(
        mistake.better.split(">")
    )
    assert 'data-mark="target"' in page
    assert f"Better for {match.seated[mistake.seat].name}: Put the" in page
    assert retry_in(page) == {"event": mistake.event - 1, "seat": mistake.seat}


def test_try_again_is_offered_wherever_someone_is_to_move(client):
    match = play_out(start())
    assert retry_in(client.get(replay_of(match)).text)["event"] == 1
    assert not retry_in(client.get(replay_of(match), {"event": match.event_count}).text)


@pytest.mark.parametrize("odd", ["9", "-1", "\0", "²", "9" * 5000])
def test_odd_parameters_show_the_usual_review(client, odd):
    page = client.get(replay_of(resigned()), {"chances": odd, "better": odd})
    assert "chances=0&amp;event=1" in page.text


@pytest.mark.parametrize(("slug", "seats"), [("teatime", 3), ("yellowhouse", 2)])
def test_other_games_are_reviewed_and_draw_a_better_move(client, slug, seats):
    match = resigned(slug, moves=2, seats=seats)
    review = reviewed(match)
    number, position, move = next(moves_of(record_of(match)))
    review.judgements.filter(event=number).update(better=position.legal_moves(move.seat)[-1])
    page = client.get(replay_of(match), {"event": number, "better": 1, "chances": move.seat}).text
    assert "All of this review is an estimate." in page
    assert 'class="estimate"' in page
    assert "data-picked" in page


def test_hindsight_blames_only_a_move_that_has_a_better_one():
    lost = Judgement(exact=True, hindsight=True, before=1, after=0)
    assert wording.basis(lost) == "Hindsight"
    assert "could not have known" in wording.verdict(lost, "round")
    lost.better, lost.best = "pass", ["pass"]
    assert wording.verdict(lost, "round") == "The move played gave away a won round."


def test_a_match_at_stake_tells_how_the_last_round_was_entered():
    match = play_out(start("teatime"))
    replay = Replay.of_match(match)
    [winner] = replay.winners
    story = Story(replay, [], viewer=winner)
    first = story.replay.deals[-1] + 1
    slip = Judgement(event=first, seat=1 - winner, exact=True, before=1, after=0, better="a1")
    story = replace(story, judgements=[slip])
    assert luck_and_play(story, winner)[0].endswith("in a losing position, and still won.")
    assert luck_and_play(story, 1 - winner)[0] == (
        f"{replay.names[1 - winner]} entered the last round in a winning position, "
        "and gave it away."
    )


def test_the_chart_rises_for_one_player_where_it_falls_for_the_other():
    slip = Judgement(event=2, seat=0, exact=True, before=1, after=0)
    guess = Judgement(event=3, seat=1, exact=False, before=0.75, after=0.75)
    story = Story(Replay.of_match(resigned(moves=3)), [slip, guess], None)
    exact, estimate = Chart(story, 0).stretches()
    assert (exact.exact, exact.line) == (True, "80.00,18.0 120.00,82.0 160.00,82.0")
    assert (estimate.exact, estimate.line) == (False, "160.00,66.0 200.00,66.0 240.00,66.0")
    assert Chart(story, 1).stretches()[0].line == "80.00,82.0 120.00,18.0 160.00,18.0"
