import pytest

from games.intervals import wilson
from tests.benchmarks.bots import Trial, main, play_match, rivals_of, run_trial


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_rival_meets_the_same_deal_from_each_seat(monkeypatch):
    views = []

    def watcher(view, moves, random):
        views.append(view)
        return moves[0]

    monkeypatch.setitem(rivals_of("soluna").RIVALS, "watcher", watcher)
    seats, throws = [], []
    for number in range(4):
        views.clear()
        play_match(Trial("soluna", 1, "watcher", 2, 0.5), 0, number)
        seats.append(views[0].viewer)
        throws.append([sorted("".join(end.stacks)) for end in views[-1].state.ended[:3]])
    assert seats == [1, 0, 1, 0]
    assert throws[0] == throws[1] != throws[2] == throws[3]


def test_a_trial_says_whether_its_target_is_met(capsys):
    assert main(["soluna", "--trial", "against level 3", "--matches", "3"]) == 0
    assert "4 of 4 won" in capsys.readouterr().out
    assert not run_trial(Trial("soluna", 1, "level 4", 2, 0.6), matches=2, seed=0)
    assert "target 60%: MISSED" in capsys.readouterr().out
