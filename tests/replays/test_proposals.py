import re
from collections import Counter

from boardgames.boards.tabletop import lay
from boardgames.replays.proposals import Proposal
from tests.games.random_play import NAMES, every_table, random_match


def found(board, attribute):
    spots = rf'data-(?:piece|spot)="([^"]+)"[^>]* {attribute}="([^"]+)"'
    return dict(re.findall(spots, board))


@every_table
def test_a_proposed_move_is_drawn_selected_and_leaves_no_trace_on_other_boards(game, seats):
    names = NAMES[:seats]
    for position in [step.position for step in random_match(game, seats, 0)[1][:20]]:
        for seat in position.to_move:
            table = lay(game, position, seat, names)
            for move in position.legal_moves(seat)[::5]:
                proposal = Proposal.of(game, position, seat, move)
                board, choice = proposal.drawn_on(table).board, proposal.choice
                picks = {key: str(times) for key, times in Counter(choice.picks).items()}
                assert found(board, "data-picked") == picks
                marks = dict(pair.split(":") for pair in choice.marks) if picks else {}
                assert found(board, "data-mark") == marks
            plain = lay(game, position, seat, names).board
            assert found(plain, "data-picked") == found(plain, "data-mark") == {}
