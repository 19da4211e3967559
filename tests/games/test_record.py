import json
from dataclasses import replace
from random import Random

import pytest

from games.record import RecordRefused, read_record
from games.record_json import MAX_BYTES, MAX_DEPTH
from tests.games.random_play import as_bytes, every_table, random_match

DEAL = {"deal": "SSSMMMTTTCCC"}
RECORD = {
    "format": 1,
    "game": "soluna",
    "players": ["Zoë", "南"],
    "options": {"rounds_to_win": 2},
    "first": 0,
    "events": [DEAL, {"seat": 0, "move": "a>d"}],
}


def changed(**fields):
    return json.dumps(RECORD | fields).encode()


def with_note(raw):
    return changed()[:-1] + b', "note": ' + raw + b"}"


def refusal(data):
    with pytest.raises(RecordRefused) as caught:
        read_record(data)
    return caught.value


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"], ids=["bare", "bom"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_record_reads_the_same_however_it_was_saved(encoding, bom, line_end):
    text = json.dumps(RECORD, indent=2, ensure_ascii=False).replace("\n", line_end)
    assert read_record((bom + text).encode(encoding)).to_json() == RECORD


def test_whole_numbers_may_be_written_with_a_point():
    events = [DEAL, {"seat": 0.0, "move": "a>d"}]
    data = changed(format=1.0, first=0.0, options={"rounds_to_win": 2.0}, events=events)
    assert as_bytes(read_record(data)) == changed()


def test_unknown_keys_are_kept_beside_the_events_and_ignored_inside_them():
    record = read_record(changed(rated=True, events=[DEAL | {"at": 3}]))
    assert record.to_json() == RECORD | {"rated": True, "events": [DEAL]}


def test_an_extra_key_cannot_replace_one_of_the_format():
    assert replace(read_record(changed()), extra={"first": 1}).to_json() == RECORD


@pytest.mark.parametrize("key", RECORD)
def test_only_options_may_be_left_out(key):
    data = json.dumps({name: RECORD[name] for name in RECORD if name != key}).encode()
    if key == "options":
        assert read_record(data).options == {}
    else:
        assert f"lacks the key “{key}”" in refusal(data).message


@pytest.mark.parametrize(
    ("cause", "data"),
    [
        ("empty", b""),
        ("empty", b"\xef\xbb\xbf \r\n"),
        ("cut short", changed()[:-5]),
        ("line 2, column 1", b"{\r:}"),
        ("U+00A0 NO-BREAK SPACE in line 1, column 11", changed().replace(b" ", b"\xc2\xa0")),
        ("U+201C LEFT DOUBLE QUOTATION MARK", changed().replace(b'"game"', "“game”".encode())),
        ("U+201D RIGHT DOUBLE QUOTATION MARK", changed().replace(b'game"', "game”".encode())),
        ("no game “soluna<U+200B ZERO WIDTH SPACE>”", changed(game="soluna\u200b")),
        ("Line 1 ends inside quotes", changed().replace(b"game", b"ga\nme")),
        ("remove the > that starts line 1", b"> " + changed()),
        ("no comma before a closing bracket", changed()[:-1] + b", }"),
        ("no comments: remove the one in line 1", b"// Friday\n" + changed()),
        ("Markdown fence", b"```json\n" + changed() + b"\n```"),
        ("“first” must be a whole number", changed(first=0.5)),
        ("another starts in line 2", changed() + b"\n" + changed()),
        ("not UTF-8", json.dumps(RECORD).replace("\\u00eb", "ë").encode("cp1252")),
        ("not UTF-8", json.dumps(RECORD).encode("utf-32")),
        ("too large", changed() + b" " * MAX_BYTES),
        ("nested", b"[" * 500_000),
        ("nested", with_note(b"[" * MAX_DEPTH + b"]" * MAX_DEPTH)),
        ("digits", with_note(b"9" * 5000)),
        ("finite", with_note(b"NaN")),
        ("finite", with_note(b"1e999")),
        ("surrogate", changed(players=["\ud800", "south"])),
        ("“note” appears twice", with_note(b'1, "note": 2')),
        ("one JSON object", b"[]"),
        ("format 3", b'{"format": 3}'),
        ("“format” must be a whole number", changed(format=True)),
        ("“first” must be a whole number", changed(first=False)),
        ("no seat 2", changed(first=2)),
        ("no game “chess”", changed(game="chess")),
        ("no game “auth”", changed(game="auth")),
        ("list of names", changed(players="ab")),
        ("cannot be played by 3", changed(players=["a", "b", "c"])),
        ("at most 200", changed(players=["a" * 201, "b"])),
        ("no option “speed”", changed(options={"speed": 1})),
        ("“rounds_to_win” must be", changed(options={"rounds_to_win": True})),
        ("“options” must be", changed(options=[])),
        ("“events” must be", changed(events={})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_record_is_refused_with_its_cause(cause, data):
    refused = refusal(data)
    assert cause in refused.message
    assert refused.event is None


@pytest.mark.parametrize(
    "event",
    [
        None,
        {},
        {"move": "a>b"},
        {"seat": None, "move": "a>b"},
        {"seat": False, "move": "a>b"},
        {"seat": -2, "move": "a>b"},
        {"seat": 0, "move": ["a>b"]},
        {"seat": 0, "move": "a>b", **DEAL},
    ],
)
def test_a_malformed_event_is_refused_by_its_number(event):
    assert refusal(changed(events=[DEAL, event])).event == 2


def test_the_earliest_fault_is_the_one_named():
    assert refusal(changed(events=[DEAL, {"seat": 1, "move": "a>b"}, None])).event == 2


@every_table
def test_a_mangled_record_is_read_or_refused(game, seats):
    random = Random(0)
    record, _ = random_match(game, seats, 0)
    clean = as_bytes(replace(record, events=record.events[:4]))
    values = [None, True, -1, 7, 1.5, 10**50, "", "%s", "\udc00", [], [[]], {}, {"deal": {}}]
    refusals = []
    for _ in range(600):
        fields = json.loads(clean)
        holder = random.choice([fields, fields["options"], *fields["events"]])
        holder[random.choice([*holder, "other"])] = random.choice(values)
        scratched = bytearray(clean)
        scratched[random.randrange(len(clean))] = random.randrange(256)
        for data in (json.dumps(fields).encode(), scratched, clean[: random.randrange(len(clean))]):
            try:
                read = read_record(bytes(data))
            except RecordRefused as refused:
                refusals.append(refused.message.encode())
            else:
                assert read_record(as_bytes(read)) == read
    assert 600 < len(refusals) < 1800
    assert all(refusals)
