"""The page reads from the move form just the choices that the game offered."""

from random import Random

import pytest

from boardgames.boards.options import options
from games.position import Event, Position
from games.registry import get_game

READ = """async (lists) => {
    const {name} = performance.getEntriesByType('resource')
        .find(({name}) => name.includes('/board/choices.'));
    const {Choices} = await import(name);
    const select = Object.assign(document.createElement('select'), {id: 'move'});
    document.body.prepend(select);
    return lists.map((list) => {
        select.innerHTML = list;
        return new Choices().all;
    });
}"""


def turns(slug):
    game, random = get_game(slug), Random(0)
    position = Position.start(game.rules, 2, 0, {})
    while not position.over:
        if position.needs_deal:
            position = position.apply(position.draw_deal(random)).position
            continue
        seat = position.to_move[0]
        moves = game.rules.legal_moves(position.state, seat)
        choices = game.board.choices(position.view(seat), moves)
        yield (offered := dict(zip(map(game.rules.write_move, moves), choices, strict=True)))
        position = position.apply(Event(seat, random.choice(list(offered)))).position


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_the_page_fills_in_all_that_an_option_leaves_out(new_match, slug):
    played = list(turns(slug))
    read = new_match(slug, 2).open().evaluate(READ, [options(offered) for offered in played])
    for offered, found in zip(played, read, strict=True):
        assert [{**choice, "marks": set(choice["marks"])} for choice in found] == [
            {
                "value": move,
                "label": choice.label,
                "picks": list(choice.picks),
                "marks": set(choice.marks),
                "button": choice.button,
                "detail": choice.detail,
            }
            for move, choice in offered.items()
        ]
