"""A position as one viewer sees and plays it: for a match, and for any page that has a board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.utils.safestring import SafeString

from boardgames.boards.marks import Marks
from boardgames.boards.options import options
from boardgames.web import jinja
from games.position import Position
from games.presentation import Choice, Names
from games.registry import Game

_UNMARKED = Marks()


@dataclass(frozen=True)
class Tabletop:
    slug: str
    picking: str
    board: SafeString
    read_out: str
    prompt: str
    options: SafeString
    """The viewer's legal moves, as `<option>`s."""
    hint: str = ""
    redraw: Callable[..., SafeString] | None = field(default=None, compare=False, repr=False)
    """Draws the board again, with the `marks` that it is given."""
    offered: Mapping[str, Choice] = field(default_factory=dict, compare=False, repr=False)
    """The same moves as `options`, by their notation."""


def lay(
    game: Game,
    position: Position,
    viewer: int | None,
    names: Names,
    *,
    may_move: bool = False,
    reveal: bool = False,
    hint: str | None = None,
    fold_recap: bool = False,
    winners: Sequence[int] | None = None,
) -> Tabletop:
    """Give `winners`, even if there are none, once the match has ended."""
    view = position.view(viewer, reveal=reveal)
    prompt, offered = "", {}
    if may_move and viewer in position.to_move:
        moves = game.rules.legal_moves(position.state, viewer)
        choices = game.board.choices(view, moves)
        prompt = game.board.prompt(view)
        offered = dict(zip(map(game.rules.write_move, moves), choices, strict=True))
    if winners is None:
        context = game.board.context(view, names)
    else:
        context = game.board.final_context(view, names, winners)
    redraw = partial(draw, game, context, fold_recap=fold_recap)
    return Tabletop(
        slug=game.slug,
        picking=game.board.picking,
        board=redraw(),
        read_out=game.board.read_out(view, names),
        prompt=prompt,
        options=options(offered),
        hint=offered[hint].label if hint in offered else "",
        redraw=redraw,
        offered=offered,
    )


def draw(
    game: Game, context: Mapping[str, object], *, fold_recap: bool = False, marks: Marks = _UNMARKED
) -> SafeString:
    return jinja.draw(
        f"{game.slug}/board.jinja", {**context, "fold_recap": fold_recap, "marks": marks}
    )
