"""Whatever the parsers are given, they either take it or refuse it in words."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from games.contract import Refused
from games.position import Event
from games.record import RecordRefused, read_record
from tests.games.random_play import as_bytes, every_table, random_match

quickly = settings(max_examples=60, derandomize=True, database=None, deadline=None)

ODD = st.sampled_from(["\0", "\ud800", "²", "٣", "-1", "9" * 5000, "İ", "ß", "/", " ", "%s", ""])
texts = ODD | st.text(max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


def spliced(data, whole, pieces):
    start = data.draw(st.integers(0, len(whole)))
    return whole[:start] + data.draw(pieces) + whole[start + data.draw(st.integers(0, 3)) :]


def read_or_refuse(content):
    try:
        record = read_record(content)
    except RecordRefused as refused:
        return refused.message.encode()  # It must be fit to send.
    assert read_record(as_bytes(record)).events == record.events
    return None


@every_table
@quickly
@given(data=st.data())
def test_a_damaged_move_or_deal_is_played_or_explained(game, seats, data):
    record, steps = random_match(game, seats, 0)
    deals = [number for number, event in enumerate(record.events) if event.seat is None]
    number = data.draw(st.sampled_from(deals) | st.integers(0, len(steps) - 1))
    before = steps[number - 1].position if number else record.start()
    seat, text = record.events[number].seat, record.events[number].text
    try:
        step = before.apply(Event(seat, spliced(data, text, texts | st.sampled_from(text))))
    except Refused as refused:
        explanation = game.explain(refused)
    else:
        assert seat is None or step.event.text in before.legal_moves(seat)
        return
    assert explanation


@every_table
@quickly
@given(data=st.data())
def test_a_record_with_any_value_anywhere_is_read_or_refused(game, seats, data):
    fields = json.loads(as_bytes(random_match(game, seats, 0)[0]))
    fields["events"] = fields["events"][:4]
    holder = data.draw(st.sampled_from([fields, fields["players"], *fields["events"]]))
    holder = data.draw(st.sampled_from([holder, fields.get("options") or holder]))
    key = data.draw(st.sampled_from(list(holder if isinstance(holder, dict) else range(seats))))
    holder[key] = data.draw(values)
    assert read_or_refuse(json.dumps(fields).encode()) != b""


@every_table
@quickly
@given(data=st.data())
def test_a_record_with_damaged_bytes_is_read_or_refused(game, seats, data):
    fields = json.loads(as_bytes(random_match(game, seats, 0)[0]))
    content = json.dumps({**fields, "events": fields["events"][:4]}).encode()
    pieces = st.binary(max_size=4) | st.sampled_from([b"[" * 5000, b"9" * 5000, b"\\ud800"])
    assert read_or_refuse(spliced(data, content, pieces)) != b""
