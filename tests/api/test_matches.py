from tests.api.programs import answer, refusal


def _started(north, south, **fields):
    code = answer(north.post("tables", **{"game": "soluna", **fields}))["id"]
    answer(south.post(f"matches/{code}/join"))
    return code


def _mover(code, *programs):
    seen = [(program, answer(program.get(f"matches/{code}"))) for program in programs]
    return next(((program, match) for program, match in seen if match["legal"]), (None, seen[0][1]))


def test_two_programs_play_a_match_to_its_end(north, south):
    code = _started(north, south, rounds_to_win=1)
    while (turn := _mover(code, north, south))[0]:
        answer(turn[0].move(turn[1]))
    match = turn[1]
    assert (match["status"], match["players"]) == ("over", ["north", "south"])
    assert match["scores"][match["winners"][0]] == 1
    assert answer(north.get("matches")) == {"matches": []}


def test_a_move_sent_twice_counts_once(north, south):
    program, match = _mover(_started(north, south), north, south)
    after = answer(program.move(match))
    assert refusal(program.move(match)) == (409, "outdated")
    assert refusal(program.move(after, "a>b")) == (409, "not_your_turn")
    assert answer(program.get(f"matches/{match['id']}")) == after
