import re

from boardgames.boards import tabletop
from boardgames.replays.frames import Frame
from boardgames.replays.models import Upload
from boardgames.replays.replay import Replay
from tests.games.random_play import as_bytes, every_table, random_match


def replay_of(game, seats):
    record, _ = random_match(game, seats, 0)
    return Replay.of_upload(Upload(record=as_bytes(record).decode()))


@every_table
def test_every_step_is_drawn_and_worded_with_no_recap_over_it(game, seats):
    replay = replay_of(game, seats)
    boards = ""
    for seat in [None, *range(seats)] if game.rules.has_secrets else [None]:
        for event in range(1, len(replay.steps) + 1):
            frame = Frame(replay, event, seat)
            assert frame.sentence()
            boards += frame.table().board
    assert 'class="recap"' in boards
    assert not re.search(r'<details class="recap"[^>]* open', boards)


@every_table
def test_a_step_in_mid_match_looks_as_it_did_in_play(game, seats):
    replay = replay_of(game, seats)
    seat = 0 if game.rules.has_secrets else None
    live = game.board.context(replay.steps[2].position.view(seat), replay.names)
    assert Frame(replay, 3, seat).table().board == tabletop.draw(game, live, fold_recap=True)


@every_table
def test_rounds_start_at_their_deals(game, seats):
    replay = replay_of(game, seats)
    deals = [n for n, step in enumerate(replay.steps, start=1) if step.event.seat is None]
    rounds = Frame(replay, deals[1] + 1, None).rounds()
    assert [link.event for link in rounds] == deals
    assert [link.text for link in rounds if link.current] == ["Round 2"]
