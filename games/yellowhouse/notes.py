"""What the log says. Notes are made from the table and from shown gifts, so all are public."""

from games.contract import Note
from games.yellowhouse.cards import Element, Give, Move, Pass, other
from games.yellowhouse.state import Play, State


def deal_notes(after: State) -> tuple[Note, ...]:
    return (Note("dealt", after.table.turn, {"round": after.table.round}),)


def move_notes(seat: int, move: Move, after: State) -> tuple[Note, ...]:
    if isinstance(move, Give):
        return _gift_notes(seat, after)
    if isinstance(move, Pass):
        return (Note("passed", seat, {"leader": other(seat)}),)
    table = after.table
    play = table.plays[-1]
    if not table.in_round:
        won = Note("round-won", seat, {"round": table.round, "element": play.element.word})
        return play_note(play), won
    if len(table.trick or table.tricks[-1]) == len(Element):
        return play_note(play), Note("trick-full", seat)
    return (play_note(play),)


def play_note(play: Play) -> Note:
    params: dict[str, int | str] = {"element": play.element.word, "level": play.level}
    if play.level == play.start:
        return Note("claimed", play.seat, params)
    code = "supported" if play.support else "strengthened"
    return Note(code, play.seat, {**params, "discards": play.discards})


def gift_note(seat: int, gift: Give) -> Note:
    first, second = gift.cards
    return Note("gave", seat, {"first": first.word, "second": second.word})


def _gift_notes(seat: int, after: State) -> tuple[Note, ...]:
    if not all(after.gifts):
        return (Note("gift-chosen", seat),)
    return tuple(gift_note(giver, gift) for giver, gift in enumerate(after.gifts) if gift)
