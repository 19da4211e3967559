"""What is said of a run of matches, and what is not."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from boardgames.insights import results, rounds
from boardgames.insights.chart import Chart
from boardgames.insights.models import Summary
from boardgames.insights.rates import Rate
from boardgames.insights.trend import Trend
from boardgames.insights.window import Played

START = datetime(2030, 1, 1, tzinfo=UTC)


def played(day=0, result="win", opened=True, against=None, summary=None):
    at = START + timedelta(days=day)
    return Played(day, at, result, "live", opened, against or {}, "done", summary, True)


def summary(*thirds):
    mistakes, decisions = map(sum, zip(*thirds, strict=True))
    return Summary(decisions=decisions, mistakes=mistakes, thirds=thirds)


def trend(mistakes, decisions=10):
    summaries = [summary((count, decisions), (0, 0), (0, 0)) for count in mistakes]
    return trend_of(summaries)


def trend_of(summaries, opponent=lambda day: "south"):
    return Trend.of(
        [played(n, against={opponent(n): "win"}, summary=one) for n, one in enumerate(summaries)]
    )


@pytest.mark.parametrize(
    ("mistakes", "verdict"),
    [
        ([9] * 9 + [0] * 10, "unknown"),
        ([5] * 10 + [1] * 10, "better"),
        ([1] * 10 + [5] * 10, "worse"),
        ([3] * 10 + [2] * 10, "level"),
        ([0] * 40, "level"),
        ([10, 10] + [0] * 18, "level"),  # Two bad matches are no trend.
    ],
)
def test_the_verdict_needs_twenty_matches_and_a_clear_gap(mistakes, verdict):
    assert trend(mistakes).verdict == verdict


def test_a_gap_that_comes_from_facing_harder_choices_is_no_change_in_the_player():
    against_the_weak = summary((3, 4), (0, 0), (0, 10))
    against_the_strong = summary((6, 8), (0, 0), (0, 2))
    both = [against_the_weak] * 20 + [against_the_strong] * 20
    assert trend_of(both).verdict == trend_of(both[::-1]).verdict == "explained"


@pytest.mark.parametrize(
    ("opponent", "verdict"),
    [
        (lambda day: "weak" if day < 20 else "strong", "explained"),
        (lambda day: "weak" if day % 2 else "strong", "worse"),
        (lambda day: f"stranger-{day}", "worse"),
    ],
)
def test_a_gap_that_came_with_a_new_opponent_is_no_change_in_the_player(opponent, verdict):
    summaries = [summary((2 if day < 20 else 6, 10), (0, 0), (0, 0)) for day in range(40)]
    assert trend_of(summaries, opponent).verdict == verdict


def test_matches_with_no_choice_in_them_do_not_bring_a_verdict_nearer():
    assert trend([0] * 30, decisions=0).needed == 20


def verdicts(matches, gain):
    """Of 300 players whose form varies from match to match."""
    random = Random(0)

    def mistakes(number):
        form = random.uniform(0.2, 0.5) - gain * number / matches
        return sum(random.random() < form for _ in range(10))

    return [trend(map(mistakes, range(matches))).verdict for _ in range(300)]


def test_a_player_who_stays_the_same_is_seldom_told_otherwise():
    assert verdicts(20, gain=0).count("level") >= 0.94 * 300


def test_a_player_who_improves_is_mostly_told_so_and_never_the_opposite():
    told = verdicts(100, gain=0.2)
    assert (told.count("better") > 0.75 * 300, told.count("worse")) == (True, 0)


@pytest.mark.parametrize("matches", [9, 10, 14, 57, 200])
def test_a_chart_holds_each_match_once_with_five_or_more_to_a_dot(matches):
    points = trend([number % 11 for number in range(matches)]).points
    sizes = [point.rate.matches for point in points]
    assert sum(sizes) == (matches if matches >= 10 else 0)
    assert all(5 <= size <= min(sizes) + 1 for size in sizes)


@pytest.mark.parametrize("mistakes", [[0] * 10, [10] * 10, [10] * 5 + [0] * 5, [3] * 200])
def test_a_chart_stays_in_its_frame(mistakes):
    chart = Chart(trend(mistakes).points)
    heights = [float(place.split(",")[1]) for place in f"{chart.band} {chart.line}".split()]
    assert 16 <= min(heights) <= max(heights) <= 136
    assert chart.bounds[1] - chart.bounds[0] >= 40


def test_a_better_spell_is_drawn_higher():
    (_, before), (_, after) = Chart(trend([5] * 5 + [1] * 5).points).dots
    assert float(after) < float(before)


def test_only_never_is_0_percent_and_only_always_100():
    assert [Rate.of([(hits, 1000)]).percent for hits in (0, 1, 999, 1000)] == [0, 1, 99, 100]


@pytest.mark.parametrize(
    ("wins", "each", "finding"),
    [
        ((9, 0), 9, ""),
        ((9, 1), 10, "when you open"),
        ((1, 9), 10, "do not"),
        ((6, 4), 10, "no clear"),
    ],
)
def test_opening_is_said_to_matter_only_where_it_clearly_does(wins, each, finding):
    matches = [
        played(result="win" if number < won else "loss", opened=opened)
        for opened, won in zip((True, False), wins, strict=True)
        for number in range(each)
    ]
    said = results.by_opening(matches).finding
    assert (finding in said, bool(said)) == (True, bool(finding))


def test_the_weakest_third_is_named_only_where_it_stands_out():
    def finding(mistakes, matches=10):
        summary = Summary(thirds=[[count, 5] for count in mistakes])
        return rounds.mistakes_by_third([summary] * matches).finding

    assert "late in a round" in finding([0, 1, 4])
    assert "No part" in finding([0, 4, 4])
    assert finding([0, 1, 4], matches=9) == ""


def test_the_opponents_met_most_are_shown_and_the_rest_counted():
    matches = [played(against={f"p{n}": "win"}) for n in range(11) for _ in range(n)]
    shown = results.by_opponent(matches)
    assert [row.label for row in shown.rows] == [f"p{n}" for n in range(10, 2, -1)]
    assert shown.left_out == 2
