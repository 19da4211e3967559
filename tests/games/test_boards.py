"""What holds for every game's board, and for what each viewer is shown."""

from dataclasses import replace
from html.parser import HTMLParser
from random import Random

from boardgames.boards import tabletop
from games.record import RecordRefused
from tests.games.probes import probe_for
from tests.games.random_play import NAMES, every_table, random_matches, random_steps

pytestmark = every_table


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.attributes = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.attributes += attrs

    def values(self, *names):
        return [value for name, value in self.attributes if name in names]


def drawn(game, view, names):
    return tabletop.draw(game, game.board.context(view, names))


def choices(game, position, seat):
    moves = [game.rules.read_move(move) for move in position.legal_moves(seat)]
    return list(game.board.choices(position.view(seat), moves)) if moves else []


def all_that_is_shown(game, step, viewer, names):
    position = step.position
    view = position.view(viewer)
    return {
        "view": view,
        "notes": [note for note in step.notes if note.shows_to(viewer)],
        "standing": (position.to_move, position.scores, position.winners),
        "moves": position.legal_moves(viewer),
        "choices": choices(game, position, viewer),
        "board": drawn(game, view, names),
        "read out": game.board.read_out(view, names),
    }


def test_each_move_is_offered_by_pieces_on_the_board(game, seats):
    for step in random_steps(game, seats, 2):
        position = step.position
        for seat in position.to_move:
            board = Elements(drawn(game, position.view(seat), NAMES[:seats]))
            pieces, spots = board.values("data-piece"), board.values("data-piece", "data-spot")
            offered = choices(game, position, seat)
            assert len({choice.label for choice in offered}) == len(position.legal_moves(seat))
            for choice in offered:
                assert choice.picks or choice.button
                assert set(choice.picks) <= set(pieces)
                assert {mark.rpartition(":")[0] for mark in choice.marks} <= set(spots)
            assert len(set(board.values("id"))) == len(board.values("id"))
            assert not board.values("style")
            assert game.board.prompt(position.view(seat))


def test_names_stay_text_on_every_viewers_board(game, seats):
    names = [f'"><i data-injected>{seat}' for seat in range(seats)]
    steps = random_steps(game, seats, 1)
    for step in [*steps[::7], steps[-1]]:
        for viewer in (None, *range(seats)):
            view = step.position.view(viewer, reveal=step.position.over)
            assert not Elements(drawn(game, view, names)).values("data-injected")
            assert game.board.read_out(view, names)


def test_a_viewer_is_shown_the_same_whatever_is_hidden_from_them(game, seats):
    [(record, steps)] = random_matches(game, seats, 1)
    for viewer in (None, *range(seats)):
        if game.rules.has_secrets:
            assert_disguises_look_alike(game, record, steps, viewer)
        else:
            assert_nothing_is_hidden(game, record, steps, viewer)


def assert_nothing_is_hidden(game, record, steps, viewer):
    for step in steps:
        views = [step.position.view(viewer), step.position.view(None, reveal=True)]
        seen, revealed = (game.board.read_out(view, record.players) for view in views)
        assert seen == revealed
        assert all(note.shows_to(viewer) for note in step.notes)


def assert_disguises_look_alike(game, record, steps, viewer):
    twins = {}
    for events in probe_for(game).disguises(record.events, viewer):
        try:
            disguised = list(replace(record, events=tuple(events)).steps())
        except RecordRefused:
            continue
        for index, twin in enumerate(disguised):
            if twin != steps[index]:
                assert twin.position.view(viewer) == steps[index].position.view(viewer)
                twins.setdefault(index, []).append(twin)
    assert len(twins) > len(steps) // 4, "the probe varies too few positions to show anything"
    random = Random(0)
    for index, others in twins.items():
        shown = all_that_is_shown(game, steps[index], viewer, record.players)
        assert all_that_is_shown(game, random.choice(others), viewer, record.players) == shown
        for twin in others:
            assert [note for note in twin.notes if note.shows_to(viewer)] == shown["notes"]
