"""What becomes of swaps and choices of board when a round is paired again."""

import pytest

from boardgames.tournaments.formats import swiss
from boardgames.tournaments.formats.rounds import Round, Table
from tests.playing import client_of
from tests.tournaments.events import Event, work

pytestmark = pytest.mark.django_db

LOST = "The seats or board chosen for these players could not be kept: "


def drafted(event):
    """Whether each table is on a real board, by its players."""
    work()
    return {
        tuple(seat.player.name for seat in table.seats): table.real_board
        for table in event.view.draft.tables
    }


def swap(event, one, other):
    event.post("swap", one=event.entrant(one).id, other=event.entrant(other).id)


def previewed(players, **terms):
    event = Event(players, **terms)
    event.post("preview")
    return event


@pytest.mark.parametrize("format", ["swiss", "round-robin", "knockout"])
def test_a_swap_and_a_real_board_outlast_a_newcomer(format):
    event = previewed(6, format=format)
    first, second = list(drafted(event))[:2]
    swap(event, first[0], first[1] if format == "round-robin" else second[0])
    event.post("board", round=1, table=2)
    arranged = list(drafted(event).items())[:2]
    event.post("join", "blue")
    assert drafted(event).items() >= set(arranged)
    started = {tuple(table["players"]): not table["match"] for table in event.start().tables}
    assert started.items() >= set(arranged)
    assert LOST not in event.organiser.get(event.url).text
    assert not event.row.arrangements.exists()


def test_the_organiser_is_told_of_the_one_table_that_could_not_be_kept():
    event = previewed(6)
    first, second, _third = drafted(event)
    swap(event, first[0], second[0])
    event.post("withdraw", first[1])
    assert (first[0], second[1]) in drafted(event)
    words = f"Round 1 was paired again. {LOST}{second[0]}, {first[1]}."
    assert event.view.undone() == [words] == event.acts[:1]
    assert event.organiser.get(event.url).text.count(words) == 2
    assert client_of("north").get(event.url).text.count(words) == 1
    assert "The seats have changed" in event.organiser.get("/").text
    event.post("board", round=1, table=1)
    assert event.view.undone() == []


def test_a_table_stays_online_through_a_swap_and_a_correction():
    event = Event(4, boards="real", rounds=3).start()
    event.settle()
    event.post("board", round=2, table=1, real="off")
    one, other = next(iter(drafted(event)))
    swap(event, one, other)
    event.post("result", round=1, table=1, places="2,1")
    assert drafted(event)[other, one] is False


def test_tables_of_another_size_are_seated_afresh():
    event = previewed(4, game="teatime")
    event.post("board", round=1, table=1)
    event.post("edit", seats=4)
    assert LOST in event.acts[0]
    assert [len(table["players"]) for table in event.start().tables] == [4]


@pytest.mark.parametrize(("players", "byes"), [(5, (1,)), (4, ())])
def test_a_chosen_bye_is_kept_only_while_someone_needs_one(players, byes):
    assert swiss.pair_around(range(players), [], 2, (), [(1,)]).byes == byes


def test_a_kept_table_never_costs_the_others_a_repeat():
    first = Round((Table((0, 1), (1, 2)), Table((2, 4), (1, 2)), Table((3, 5), (1, 2))))
    paired = swiss.pair_around([0, 1, 2, 3], [first], 2, (), [(2, 3)])
    assert {0, 1} not in [set(table.players) for table in paired.tables]


def test_only_the_table_that_would_give_the_leader_a_bye_gives_way():
    first = Round((Table((0, 3), (1, 2)), Table((1, 4), (1, 1)), Table((2, 5), (1, 1))))
    paired = swiss.pair_around(range(5), [first], 2, (), [(2, 1), (3, 4)])
    assert paired.byes == (3,)
    assert Table((2, 1)) in paired.tables


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
def test_a_latecomer_who_leaves_before_their_first_round_leaves_no_trace(format):
    event = Event(4, format=format).start()
    event.settle()
    before = drafted(event)
    event.post("join", "red")
    work()
    event.post("withdraw", "red")
    assert drafted(event) == before
    assert "red" not in event.points
