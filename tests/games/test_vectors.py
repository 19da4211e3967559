import json
from dataclasses import replace
from pathlib import Path

import pytest

from games.commands.replay import Command
from games.record import RecordRefused, read_record

VECTORS = Path(__file__).parents[1] / "vectors"


def vectors(name):
    cases = map(json.loads, (VECTORS / name).read_text("utf-8").splitlines())
    return [pytest.param(case, id=f"{case['record']['game']}: {case['about']}") for case in cases]


@pytest.mark.parametrize("case", vectors("matches.jsonl"))
def test_a_match_stands_as_the_vector_says_after_each_event(case):
    record = read_record(json.dumps(case["record"]).encode())
    assert record.to_json()["events"] == case["record"]["events"]
    assert len(case["after"]) == len(record.events)
    replay = Command("replay", ["--json", "-"])
    for count, expected in enumerate(case["after"], start=1):
        answer = replay.for_programs(replace(record, events=record.events[:count]))
        assert json.loads(json.dumps(answer)) == expected, f"after event {count}"


@pytest.mark.parametrize("case", vectors("refused.jsonl"))
def test_a_broken_rule_is_refused_at_its_event(case):
    with pytest.raises(RecordRefused) as refusal:
        read_record(json.dumps(case["record"]).encode())
    assert refusal.value.event == case["event"]
