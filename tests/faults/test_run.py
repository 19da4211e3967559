import pytest

from tests.faults.run import GAMES, WEIGHTS, Run


@pytest.mark.parametrize("setup", WEIGHTS)
def test_matches_come_through_each_kind_of_fault(setup, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.faults.tables.THINKING", 0.03)
    result = Run(tmp_path, setup, len(WEIGHTS[setup]), seed=1, long_outage=3).go()
    assert result["problems"] == []
    assert result["faults"].keys() == WEIGHTS[setup].keys()
    assert result["finished"].keys() == set(GAMES)
    assert result["tournaments"]
