from collections import Counter
from random import Random

import pytest

from games import even
from games.even import Tuning
from games.registry import get_game
from tests.benchmarks import even as benchmark


class Teller:
    """A mind that answers with the level that it was asked at."""

    def choose(self, view, moves, level, random):
        return level


def after(*shares):
    tuning = Tuning()
    for share in shares:
        tuning = tuning.after(tuning.level, share)
    return tuning


@pytest.mark.parametrize(
    ("level", "expected"),
    [(0, {"any": 1}), (0.5, {"any": 0.5, 1: 0.5}), (2.3, {2: 0.7, 3: 0.3}), (4.0, {4: 1})],
)
def test_a_level_between_two_shares_its_moves_between_them(level, expected):
    random = Random(0)
    asked = Counter(even.choose(Teller(), None, ["any"], level, random) for _ in range(2000))
    assert {who: count / 2000 for who, count in asked.items()} == pytest.approx(expected, abs=0.03)


def test_a_whole_level_leaves_the_seed_to_the_mind():
    random = Random(0)
    even.choose(Teller(), None, ["any"], 3, random)
    assert random.getstate() == Random(0).getstate()


def test_five_wins_reach_the_highest_level_and_two_losses_the_lowest():
    assert [after(*[1] * wins).level for wins in range(7)] == [1, 1.6, 2.2, 2.8, 3.4, 4, 4]
    assert [after(*[0] * losses).level for losses in range(4)] == [1, 0.4, 0, 0]


def test_the_step_shrinks_as_results_alternate_and_grows_again_in_a_run():
    settled = [1, 0] * 6
    assert after(*settled, 1).level - after(*settled).level == pytest.approx(0.1)
    assert after(*settled, *[1] * 7).level - after(*settled, *[1] * 6).level == pytest.approx(0.6)


def test_a_middle_place_moves_the_level_less_or_not_at_all():
    assert [after(share).level for share in (1 / 3, 0.5, 2 / 3)] == [0.8, 1, 1.2]


def test_many_wins_at_one_level_count_as_one_step_above_it():
    assert Tuning().after(1, 1).after(1, 1).after(1, 1).level == 1.6


def test_the_benchmark_finds_the_level_of_a_stand_in():
    levels = [level for level, _ in benchmark.career(get_game("soluna"), 3, 11, Random(0))]
    assert levels[0] == 1
    assert 2.5 < levels[-1] < 3.5
