"""Explains a move of The Yellow House by what its player could know, and then by hindsight."""

from collections.abc import Iterable

from games.coaches import Basis, Case, Coach
from games.contract import Note, Value
from games.yellowhouse.cards import Claim, Element, Move, Strengthen, other, spread
from games.yellowhouse.engine.coach_facts import faults, merits, percent
from games.yellowhouse.engine.coach_lines import RULES, TIMED_UP_TO, Playout, beating_hand, play_out
from games.yellowhouse.engine.odds import odds_of
from games.yellowhouse.engine.prospects import FULL_EFFORT, Prospect, prospects
from games.yellowhouse.state import State, View, view_of

_CLEAR_GAP = 0.1
"""Chances that differ by less are called alike."""
_SHORT_FINISH = 3
"""A finish of up to this many claims is spelled out."""
_CERTAIN = 1 - 1e-9
_MOVES_PER_CARD = 1.5
"""About how long a round lasts, for each card in the two hands."""
_WARNINGS = {"always-answered", "often-answered"}


class YellowHouseCoach(Coach[State, Move, View]):
    def compare(
        self, state: State, seat: int, played: Move, better: Move
    ) -> tuple[Case[Move], Case[Move]]:
        view = view_of(state, seat, reveal=False)
        blame = _unshared(faults(view, played), faults(view, better))
        praise = _unshared(merits(view, better, played), merits(view, played))
        found = prospects(view, RULES.legal_moves(state, seat), FULL_EFFORT)
        odds = _compared(view, found[played], found[better])
        if view.giving:
            against = tuple(blame[:2]) or (_chance(view, found[played]),)
            return (
                Case(against, ((seat, played),), "estimate"),
                Case((*praise[:2], odds), ((seat, better),), "estimate"),
            )
        worse, best = play_out(state, played), play_out(state, better)
        reply = _reply(worse)
        if reply is None:
            # An answer that the line does not use is not what punishes the move.
            blame = [note for note in blame if note.code not in _WARNINGS]
        facts = [*blame[:1], reply] if reply else blame[:2]
        return (
            _case(worse, [*facts, _bad_ending(worse, view)]),
            _case(best, [praise[0] if praise else _trick_won(best), _good_ending(best), odds]),
        )

    def depth(self, state: State, seat: int, played: Move) -> int:
        """A loss is plain only when the opponent goes out. Far from that, the cards tell enough."""
        cards = sum(map(sum, state.hands))
        if cards > TIMED_UP_TO:
            return round(_MOVES_PER_CARD * cards)
        return len(play_out(state, played).line)

    def reason_for(self, view: View, move: Move) -> tuple[Note, ...]:
        notes = merits(view, move)
        if notes and notes[0].code in {"goes-out", "no-answer"}:
            return (notes[0],)
        return (*notes[:2], _chance(view, prospects(view, [move], FULL_EFFORT)[move]))


def _case(playout: Playout, notes: Iterable[Note | None]) -> Case[Move]:
    basis: Basis = "hindsight" if playout.proved else "estimate"
    return Case(tuple(filter(None, notes)), playout.line, basis)


def _unshared(notes: list[Note], others: list[Note]) -> list[Note]:
    """What is as true of the other move explains no difference between them."""

    def gist(note: Note) -> object:
        named = note.code.startswith(("gift", "keeps"))
        return note.code, note.params["element"] if named else None

    shared = set(map(gist, others))
    return [note for note in notes if gist(note) not in shared]


def _reply(playout: Playout) -> Note | None:
    """The opponent's answer in the line, and whether it takes the trick."""
    if len(playout.line) < 2 or not playout.states[1].table.trick:
        return None
    rival, table = playout.line[1][0], playout.states[2].table
    if (play := table.fresh_play) is None:
        return None
    code = "answers-out" if not table.in_round else "answers"
    if _next_leader(playout) == rival:
        code = "answers-and-leads"
    params: dict[str, Value] = {"element": play.element.word, "level": play.level}
    return Note(code, rival, {**params, "shed": play.cards})


def _trick_won(playout: Playout) -> Note | None:
    seat = playout.line[0][0]
    return Note("takes-trick", seat) if playout.proved and _next_leader(playout) == seat else None


def _next_leader(playout: Playout) -> int | None:
    """None if the round ends first."""
    tables = (state.table for state in playout.states[1:])
    return next((table.turn for table in tables if not table.trick), None)


def _bad_ending(playout: Playout, view: View) -> Note | None:
    seat, move = playout.line[0]
    if playout.winner is None:
        return _next_lead(playout)
    if playout.winner != seat:
        return _stuck("left-with" if len(playout.line) > 2 else "left-at-once", playout)
    if hand := beating_hand(playout.states[0], move, odds_of(view).hands):
        return Note("risked", other(seat), {"cards": _letters(spread(hand))})
    return Note("lucky", seat)


def _good_ending(playout: Playout) -> Note | None:
    seat = playout.line[0][0]
    if playout.winner is None:
        return _next_lead(playout)
    if playout.winner != seat:
        return _stuck("unlucky", playout)
    finish = [
        move.element
        for mover, move in playout.line[1:]
        if mover == seat and isinstance(move, Claim | Strengthen)
    ]
    if len(finish) > _SHORT_FINISH:
        return Note("out-first", seat, {"element": finish[-1].word})
    return Note("finish", seat, {"order": _letters(finish)}) if finish else None


def _next_lead(playout: Playout) -> Note | None:
    leader = _next_leader(playout)
    return None if leader is None else Note("next-lead", leader)


def _stuck(code: str, playout: Playout) -> Note:
    seat = playout.line[0][0]
    return Note(code, seat, {"cards": _letters(spread(playout.states[-1].hands[seat]))})


def _letters(cards: Iterable[Element]) -> str:
    return "".join(card.name[0] for card in cards)


def _compared(view: View, played: Prospect, better: Prospect) -> Note:
    if better.chance - played.chance < _CLEAR_GAP:
        return Note("unknowable", view.viewer)
    hands = odds_of(view).hands
    if better.solved and len(hands) == 1:
        return _chance(view, better)
    if better.solved and better.chance > _CERTAIN:
        if not played.chance:
            return Note("whatever-hand", _rival(view))
        return Note("every-hand-against", _rival(view), {"other": percent(played.chance)})
    params = {"percent": percent(better.chance), "other": percent(played.chance)}
    return Note("chances", view.viewer, params)


def _chance(view: View, prospect: Prospect) -> Note:
    hands = odds_of(view).hands
    if prospect.solved and not prospect.chance:
        return Note("no-hand")
    if prospect.solved and len(hands) == 1:
        return Note("counted", _rival(view), {"cards": _letters(spread(hands[0]))})
    if prospect.solved and prospect.chance > _CERTAIN:
        return Note("every-hand", _rival(view))
    return Note("chance", view.viewer, {"percent": percent(prospect.chance)})


def _rival(view: View) -> int:
    return other(view.table.turn)
