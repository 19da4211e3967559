"""Which mistakes a summary leads with, on judgements that the tests make up."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from boardgames.replays.replay import Replay
from boardgames.reviews.cards import Card
from boardgames.reviews.models import Judgement
from boardgames.reviews.moments import key_moments, moments_of
from boardgames.reviews.story import Story
from games.conclusion import concluded
from games.position import Event, Position
from games.registry import get_game


@cache
def random_replay(slug, seats=2):
    game, random, steps = get_game(slug), Random(2), []
    position = start = Position.start(game.rules, seats, 0, {})
    while not position.over:
        if position.needs_deal:
            event = position.draw_deal(random)
        else:
            seat = position.to_move[0]
            event = Event(seat, random.choice(position.legal_moves(seat)))
        steps.append(position.apply(event))
        position = steps[-1].position
    ended = concluded(position, {})
    names = ("north", "south", "east")[:seats]
    return Replay(game, "/", names, tuple(steps), position.winners, "", None, None, ended, start)


def story_with(slips, viewer, **facts):
    """Each round is its winner's at its end, and changes hands at each of `slips`: event, depth."""
    replay, judgements = random_replay("soluna"), []
    for moves in replay.moves_by_round:
        winner = replay.steps[moves[-1] - 1].event.seat
        for event in moves:
            seat = replay.steps[event - 1].event.seat
            holder = (winner + sum(slip in moves and slip >= event for slip in slips)) % 2
            before, slipped = float(holder == seat), event in slips
            assert before or not slipped
            judgement = Judgement(event=event, seat=seat, exact=True, before=before, best=["a>b"])
            judgement.after, judgement.better = before - slipped, "a>b" * slipped
            judgement.depth = slips.get(event)
            judgements.append(judgement)
    return Story(replace(replay, **facts), judgements, viewer)


@pytest.fixture
def loser():
    return 1 - random_replay("soluna").winners[0]


@pytest.fixture
def lost(loser):
    """The last event of each round that the loser lost."""
    replay = random_replay("soluna")
    ends = [moves[-1] for moves in replay.moves_by_round]
    return [end for end in ends if replay.steps[end - 1].event.seat != loser]


def keys(story):
    return [each.event for each in key_moments(story, moments_of(story))]


def test_the_deciding_mistake_leads_however_deep_and_then_the_shortest_refutations(loser, lost):
    slips = {lost[0] - 1: 6, lost[1] - 1: 2, lost[2] - 1: 4, lost[3] - 5: 10}
    story = story_with(slips, loser)
    assert keys(story) == [lost[3] - 5, lost[1] - 1, lost[2] - 1]
    assert [each.event for each in moments_of(story) if each.decided] == [lost[3] - 5]


def test_a_punished_mistake_comes_before_one_that_was_given_back(loser, lost):
    slips = {lost[0] - 3: 4, lost[0] - 2: 4, lost[0] - 1: 4, lost[3] - 1: 4}
    story = story_with(slips, loser)
    assert keys(story) == [lost[3] - 1, lost[0] - 1, lost[0] - 3]
    assert [Card(story, each).sequel() for each in moments_of(story)][:3] == [
        f"{story.replay.names[1 - loser]} gave it back 1 move later.",
        "You gave it back 1 move later.",
        f"{story.replay.names[1 - loser]} won the round 1 move later.",
    ]


def test_without_stored_depths_the_mistake_nearer_its_rounds_end_comes_first(loser, lost):
    story = story_with(dict.fromkeys([lost[0] - 5, lost[1] - 1, lost[3] - 3]), loser)
    assert keys(story) == [lost[3] - 3, lost[1] - 1, lost[0] - 5]


def test_a_round_before_the_last_leads_but_is_not_said_to_decide(loser, lost):
    story = story_with({lost[0] - 1: 2, lost[1] - 3: 8}, loser)
    assert keys(story) == [lost[1] - 3, lost[0] - 1]
    assert not any(each.decided for each in moments_of(story))


def test_a_winner_and_a_spectator_begin_with_the_losers_deciding_mistake(loser, lost):
    slips = {lost[0] - 3: 2, lost[0] - 2: 2, lost[0] - 1: 2, lost[3] - 1: 9}
    assert keys(story_with(slips, 1 - loser)) == [lost[3] - 1, lost[0] - 2]
    assert keys(story_with(slips, None))[:2] == [lost[3] - 1, lost[0] - 1]


@pytest.mark.parametrize("ended", [{"ending": "time"}, {"ranks": (None, None), "annulled": True}])
def test_no_move_decided_a_match_that_a_clock_ended_or_that_was_annulled(loser, lost, ended):
    conclusion = replace(random_replay("soluna").conclusion, **ended)
    [moment] = moments_of(story_with({lost[3] - 1: 2}, loser, conclusion=conclusion))
    assert not moment.decided


@pytest.mark.parametrize(("later", "decided"), [(0.3, True), (0.4, False)])
def test_an_estimate_decides_only_if_its_player_was_never_ahead_again(later, decided):
    replay = random_replay("teatime", 3)
    loser = next(seat for seat in range(3) if seat not in replay.winners)
    moves = [(n, step.event.seat) for n, step in enumerate(replay.steps, 1)]
    judgements = [
        Judgement(event=n, seat=seat, exact=False, before=later, after=later)
        for n, seat in moves
        if seat is not None
    ]
    slip = next(each for each in judgements if each.seat == loser)
    slip.before, slip.after, slip.better = 0.8, 0.3, "a1"
    [moment] = moments_of(Story(replay, judgements, loser))
    assert (moment.fate, moment.decided) == ("punished", decided)


@pytest.mark.parametrize(
    ("facts", "title", "cost"),
    [
        ({}, "This decided the match", "kept the win"),
        ({"exact": False}, "The match turned here", "cut the chances"),
        ({"hindsight": True, "better": "c>d"}, "A risky move", "better chances"),
    ],
)
def test_only_a_proved_win_that_the_better_move_keeps_decides_a_match(loser, facts, title, cost):
    event = random_replay("soluna").moves_by_round[-1][-2]
    story = story_with({event: 2}, loser)
    vars(next(each for each in story.judgements if each.event == event)).update(facts)
    [card] = [Card(story, each) for each in moments_of(story)]
    assert card.title() == title
    assert cost in card.cost()
