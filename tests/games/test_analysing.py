import pytest

from games.analysing import Inquiry, analyse, best_first, likeness, search
from games.analysis_wording import verdict
from games.analysts import Mark
from games.position import Event
from games.position_text import read_position, write_position
from games.registry import get_game
from games.review import judge
from tests.games.random_play import every_table, random_steps

SOLUNA, YELLOW_HOUSE = map(get_game, ("soluna", "yellowhouse"))


def late_positions(game, seats):
    """Near the ends of the first round and of the last, where searches are short."""
    positions = [step.position for step in random_steps(game, seats, 1)]
    ends = [n for n, position in enumerate(positions) if n and not position.to_move]
    return [positions[end - back] for end in (ends[0], ends[-1]) for back in (1, 3)]


@every_table
def test_every_move_is_marked_and_exact_just_where_a_review_is(game, seats):
    for position in late_positions(game, seats):
        seat = position.to_move[0]
        marks = analyse(Inquiry.of(position, seat))
        assert sorted(marks) == sorted(position.legal_moves(seat))
        for move in best_first(marks)[:: max(1, len(marks) - 1)]:
            mark, reviewed = marks[move], judge(1, position, Event(seat, move))
            assert (mark.exact, mark.hindsight) == (reviewed.exact, reviewed.hindsight)
            assert mark.chance == pytest.approx(reviewed.after, abs=0 if seats == 2 else 0.15)


@every_table
def test_the_first_search_already_marks_every_move(game, seats):
    position = random_steps(game, seats, 1)[0].position
    seat = position.to_move[-1]
    assert sorted(search(Inquiry.of(position, seat), 0)) == sorted(position.legal_moves(seat))


def test_following_solunas_best_moves_ends_the_round_when_and_as_the_first_mark_said():
    for step in random_steps(SOLUNA, 2, 2):
        position = step.position
        if not position.to_move or position.state.choosing:
            continue
        mover, promised, moves = position.to_move[0], None, 0
        while position.to_move:
            marks = analyse(Inquiry.of(position, position.to_move[0]))
            promised = promised or marks[best_first(marks)[0]]
            position = position.apply(Event(position.to_move[0], best_first(marks)[0])).position
            moves += 1
        assert (moves, position.scores[mover] - step.position.scores[mover]) == (
            promised.length,
            promised.chance,
        )


@pytest.mark.parametrize(
    ("throw", "winning"), [("SSSS.MMMM.TTTC", "start"), ("SSSM.MMTT.TCCC", "defer")]
)
def test_solunas_choice_of_opener_is_marked(throw, winning):
    position = read_position(SOLUNA, f"{throw} p1 0-1 loser-chooses choosing")
    marks = analyse(Inquiry.of(position, 0))
    assert [move for move in marks if marks[move].chance] == [winning]


def test_a_game_with_only_a_mind_gets_the_same_results(monkeypatch):
    inquiry = Inquiry.of(position := late_positions(SOLUNA, 2)[1], position.to_move[0])
    expected = {move: Mark(mark.chance, exact=True) for move, mark in analyse(inquiry).items()}
    monkeypatch.setattr(SOLUNA, "analyst", None)
    assert analyse(inquiry) == expected


def test_hindsight_keeps_the_estimate_that_never_saw_the_other_hand():
    rest = "p1 levels2222 played-M3I3P2S2.M2I2P3S3 gave-MI.PS"
    found = []
    for other in ("M2", "PS"):
        inquiry = Inquiry.of(read_position(YELLOW_HOUSE, f"IP.{other} {rest}"), 0)
        found.append({move: mark.estimate for move, mark in analyse(inquiry).items()})
        assert found[-1] == {move: mark.chance for move, mark in search(inquiry, 0).items()}
    assert found[0] == found[1]


@every_table
@pytest.mark.parametrize("with_analyst", [True, False])
def test_a_position_is_like_its_notation_and_unlike_its_first_deal(
    game, seats, with_analyst, monkeypatch
):
    if not with_analyst:
        monkeypatch.setattr(game, "analyst", None)
    first, *later = [step.position for step in random_steps(game, seats, 1)]
    for position in [each for each in later if each.to_move][1::7]:
        copy = read_position(game, write_position(game, position))
        assert likeness(copy, 0) == likeness(position, 0) != likeness(first, 0)


def test_an_estimate_never_reads_as_certain():
    assert [verdict(Mark(chance)) for chance in (0, 1)] == ["1% chance", "99% chance"]
