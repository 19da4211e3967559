"""The Yellow House: a gift each, then tricks of ever higher claims until one hand is empty."""

from dataclasses import replace
from itertools import combinations
from random import Random
from typing import TypeVar

from games.contract import Illegal, Note, Options, Rules
from games.yellowhouse import notation, notes
from games.yellowhouse.cards import (
    GIFT_SIZE,
    HAND_SIZE,
    SEATS,
    Claim,
    Deal,
    Element,
    Give,
    Move,
    Pass,
    Strengthen,
    counted,
    other,
    spread,
)
from games.yellowhouse.claims import legal_claims, priced
from games.yellowhouse.state import RoundEnd, State, Table, View, view_of

T = TypeVar("T")


class YellowHouse(Rules[State, Deal, Move, View]):
    slug = "yellowhouse"
    seat_counts = (2,)
    has_secrets = True
    state_type = State

    def setup(self, seats: int, first: int, options: Options) -> State:
        return State(Table(turn=first))

    def needs_deal(self, state: State) -> bool:
        return not state.table.in_round and not state.table.winners

    def draw_deal(self, state: State, random: Random) -> Deal:
        cards = random.sample(spread(state.table.deck), 2 * HAND_SIZE)
        return counted(cards[:HAND_SIZE]), counted(cards[HAND_SIZE:])

    def apply_deal(self, state: State, deal: Deal) -> State:
        table = state.table
        for hand in deal:
            if sum(hand) != HAND_SIZE:
                raise Illegal("hand-size", count=sum(hand))
        for element, available in zip(Element, table.deck, strict=True):
            dealt = sum(hand[element] for hand in deal)
            if dealt > available:
                raise Illegal("too-many", element=element.word, dealt=dealt, available=available)
        fresh = Table(table.turn, table.round + 1, scored=table.scored, previous=table.previous)
        return State(fresh, hands=deal)

    def to_move(self, state: State) -> tuple[int, ...]:
        if not state.table.in_round:
            return ()
        return tuple(seat for seat in SEATS if not state.gifts[seat]) or (state.table.turn,)

    def legal_moves(self, state: State, seat: int) -> list[Move]:
        hand = state.hands[seat]
        if not state.gifts[seat]:
            return [Give(cards) for cards in sorted(set(combinations(spread(hand), GIFT_SIZE)))]
        moves: list[Move] = [*legal_claims(state.table, hand)]
        return [*moves, Pass()] if state.table.trick else moves

    def apply_move(self, state: State, seat: int, move: Move) -> State:
        if isinstance(move, Give):
            return _give(state, seat, move)
        if not all(state.gifts):
            raise Illegal("gift-due")
        if isinstance(move, Pass):
            if not state.table.trick:
                raise Illegal("leader-must-claim")
            return replace(state, table=_close_trick(state.table))
        return _claim(state, seat, move)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(len(cards) for cards in state.table.scored)

    def winners(self, state: State) -> tuple[int, ...]:
        return state.table.winners

    def view(self, state: State, viewer: int | None, *, reveal: bool = False) -> View:
        return view_of(state, viewer, reveal=reveal)

    def deal_notes(self, after: State) -> tuple[Note, ...]:
        return notes.deal_notes(after)

    def move_notes(self, before: State, seat: int, move: Move, after: State) -> tuple[Note, ...]:
        return notes.move_notes(seat, move, after)

    def read_deal(self, text: str) -> Deal:
        return notation.read_deal(text)

    def write_deal(self, deal: Deal) -> str:
        return notation.write_deal(deal)

    def read_move(self, text: str) -> Move:
        return notation.read_move(text)

    def write_move(self, move: Move) -> str:
        return notation.write_move(move)


def _give(state: State, seat: int, gift: Give) -> State:
    if state.gifts[seat]:
        raise Illegal("gifts-over")
    for card in gift.cards:
        held = state.hands[seat][card]
        if held < gift.cards.count(card):
            raise Illegal("only-one-held" if held else "none-held", element=card.word)
    gifts = _with(state.gifts, seat, gift)
    if not all(gifts):
        return replace(state, gifts=gifts)
    given = [counted(made.cards) for made in gifts if made]
    hands = tuple(
        tuple(hand[card] - given[owner][card] + given[other(owner)][card] for card in Element)
        for owner, hand in enumerate(state.hands)
    )
    levels = tuple(state.table.levels[card] + given[0][card] + given[1][card] for card in Element)
    return State(replace(state.table, levels=levels), hands, gifts)


def _claim(state: State, seat: int, move: Claim | Strengthen) -> State:
    hand = state.hands[seat]
    play = priced(state.table, hand, move)
    hands = _with(state.hands, seat, _with(hand, play.element, hand[play.element] - play.cards))
    table = replace(
        state.table,
        turn=other(seat),
        levels=_with(state.table.levels, play.element, play.level),
        trick=(*state.table.trick, play),
    )
    if not any(hands[seat]):
        table = _close_round(table)
    elif len(table.trick) == len(Element):
        table = _close_trick(table)
    return State(table, hands, state.gifts)


def _close_trick(table: Table) -> Table:
    return replace(table, turn=table.trick[-1].seat, trick=(), tricks=(*table.tricks, table.trick))


def _close_round(table: Table) -> Table:
    last = table.trick[-1]
    return replace(
        table,
        turn=last.seat,
        scored=_with(table.scored, last.seat, (*table.scored[last.seat], last.element)),
        previous=RoundEnd(table.round, table.trick, table.hand_size(other(last.seat))),
    )


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
