"""Checks each of the coach's facts through the rules, without the engine."""

from dataclasses import replace
from itertools import product
from math import comb, prod

from games.coaching import explain, reason_for
from games.registry import get_game
from games.yellowhouse.cards import Pass, Strengthen, counted
from games.yellowhouse.engine import coach_lines
from games.yellowhouse.notation import BY_WORD
from tests.games.coached import decisions, following, sides, worded

GAME = get_game("yellowhouse")
RULES = GAME.rules
SMALL = 8
"""Up to this many cards in the two hands, brute force is quick."""
ESTIMATES = {"chance", "chances", "unknowable"}
_lengths = {}


def cards(state):
    return sum(map(sum, state.hands))


def hand(letters):
    return tuple(letters.count(letter) for letter in "MIPS")


def length(state):
    """The moves that the round has left, and who makes the last, with best play."""
    table = state.table
    if not table.in_round:
        return 0, table.turn
    trick = tuple(play.element for play in table.trick)
    key = state.hands, table.turn, table.levels, trick, *map(table.support_used, (0, 1))
    if key not in _lengths:
        found = [length(after) for after in following(RULES, state)]
        moves, winner = min((each for each in found if each[1] == table.turn), default=max(found))
        _lengths[key] = moves + 1, winner
    return _lengths[key]


def worlds(state, seat):
    """The state with each hand that the opponent could hold, and the number of such deals."""
    table, rival = state.table, 1 - seat
    gifts = [counted(gift.cards) for gift in state.gifts]

    def dealt(owner, held):
        parts = zip(held, table.played(owner), gifts[owner], gifts[1 - owner], strict=True)
        return [now + played + gave - got for now, played, gave, got in parts]

    rest = [n - mine for n, mine in zip(table.deck, dealt(seat, state.hands[seat]), strict=True)]
    size = sum(state.hands[rival])
    for three in product(range(8), repeat=3):
        held = (*three, size - sum(three))
        theirs = dealt(rival, held)
        if held[3] >= 0 and all(map(int.__le__, gifts[rival], theirs)):
            hands = (state.hands[0], held) if rival else (held, state.hands[1])
            if ways := prod(map(comb, rest, theirs)):
                yield replace(state, hands=hands), ways


def share(state, move, holds):
    """Of the possible deals, those where something holds after the move."""
    seat = state.table.turn
    found = [(holds(RULES.apply_move(w, seat, move)), ways) for w, ways in worlds(state, seat)]
    return sum(ways for true, ways in found if true) / sum(ways for _true, ways in found)


def can_answer(state):
    return bool(state.table.trick) and len(RULES.legal_moves(state, state.table.turn)) > 1


def check_gift(note, state, gift):
    element = BY_WORD[note.params["element"]]
    kept = state.hands[note.seat][element] - gift.cards.count(element)
    assert (element in gift.cards) == (note.code != "gift-leaves-low")
    assert kept == note.params.get("count", int(note.code == "gift-keeps-one"))


def check_known(note, state, move):
    """What the mover could see for themselves."""
    facts, seat, table = note.params, state.table.turn, state.table
    after = RULES.apply_move(state, seat, move)
    element = BY_WORD.get(facts.get("element"))
    before, left = state.hands[seat], after.hands[seat]
    held_levels = [level for level, count in zip(table.levels, before, strict=True) if count]
    answers = [each for each in RULES.legal_moves(state, seat) if each != Pass()]
    if element is not None:
        assert facts["level"] == after.table.levels[element]
        if note.code not in {"keeps-high", "keeps-low", "holds-back"}:
            assert element == move.element
    match note.code:
        case "goes-out":
            return not any(left)
        case "fourth-claim":
            return len(after.table.tricks[-1]) == 4 and after.table.turn == seat
        case "unanswerable" | "always-answered":
            return share(state, move, can_answer) == (note.code == "always-answered")
        case "seldom-answered" | "often-answered":
            return abs(100 * share(state, move, can_answer) - facts["percent"]) < 5
        case "lifts-own":
            return facts["level"] == max(after.table.levels) and left[element] == facts["count"] > 0
        case "lifts-theirs":
            least = min(world.hands[note.seat][element] for world, _ways in worlds(state, seat))
            return note.seat != seat and not left[element] and least == facts["count"] > 0
        case "support-saves" | "support-strands":
            return move.support and left[element] == 1 and Strengthen(element) in answers
        case "last-support":
            return move.support and (
                after.table.support_used(seat) == 3 or not after.table.support_left
            )
        case "saves-support":
            return all(answer.support for answer in answers)
        case "leads-low":
            return not table.trick and facts["level"] == min(held_levels)
        case "leads-long":
            return not table.trick and facts["count"] == before[element] == max(before)
        case "spends-high":
            return facts["level"] == max(held_levels)
        case "plain-answer":
            return bool(table.trick) and table.levels == after.table.levels
        case "clears":
            return not left[element]
        case "sheds":
            return (facts["shed"], facts["left"]) == (sum(before) - sum(left), sum(left))
        case "keeps-high":
            return left[element] and facts["level"] > after.table.levels[move.element]
        case "keeps-low":
            return left[element] == facts["count"] and facts["level"] == min(held_levels)
        case "holds-back":
            playable = element in {answer.element for answer in answers}
            return move == Pass() and playable and left[element] == facts["count"]
        case "gives-lead" | "gives-last-lead":
            return after.table.turn == note.seat and sum(state.hands[note.seat]) == facts["count"]
        case "must-fight":
            return note.seat != seat and sum(state.hands[note.seat]) == 1
        case "no-answer":
            return not answers and facts["level"] == table.trick[-1].level
    return None


def check_line(note, line, states):
    facts, seat, end = note.params, line[0].seat, states[-1]
    leader = next((state.table.turn for state in states[1:] if not state.table.trick), None)
    own = [event.text.split()[1] for event in line[1:] if event.seat == seat and " " in event.text]
    match note.code:
        case "answers" | "answers-and-leads" | "answers-out":
            play, shed = states[2].table.plays[-1], cards(states[1]) - cards(states[2])
            assert line[1].seat == play.seat == note.seat != seat
            assert facts == {"element": play.element.word, "level": play.level, "shed": shed}
            assert (note.code == "answers-out") == (not states[2].table.in_round)
            return (note.code == "answers-and-leads") == (leader == note.seat)
        case "takes-trick" | "next-lead":
            return leader == note.seat
        case "left-with" | "left-at-once" | "unlucky":
            return not any(end.hands[1 - seat]) and end.hands[seat] == hand(facts["cards"])
        case "lucky":
            return not any(end.hands[seat])
        case "finish":
            return not any(end.hands[seat]) and facts["order"] == "".join(w[0] for w in own).upper()
        case "out-first":
            return end.table.scored[seat][-1].word == facts["element"] and line[-1].seat == seat
    return None


def check_odds(note, state, move, other):
    """What holds over the possible hands."""
    seat = state.table.turn
    hands = {world.hands[1 - seat]: world for world, _ways in worlds(state, seat)}
    if note.code == "counted":
        assert list(hands) == [hand(note.params["cards"])]
    if note.code == "risked":
        state = hands[hand(note.params["cards"])]
    if cards(state) > SMALL:
        return True

    def wins(each):
        return share(state, each, lambda after: length(after)[1] == seat)

    match note.code:
        case "risked":
            return length(RULES.apply_move(state, seat, move))[1] != seat
        case "no-hand":
            return wins(move) == 0
        case "counted" | "every-hand":
            return wins(move) == 1
        case "whatever-hand":
            return (wins(move), wins(other)) == (1, 0)
        case "every-hand-against":
            return wins(move) == 1 and abs(100 * wins(other) - note.params["other"]) < 5
        case "chance" | "chances":
            return abs(100 * wins(move) - note.params["percent"]) <= 5
        case "unknowable":
            return wins(move) - wins(other) < 0.1
    return None


ODDS = {"risked", "no-hand", "counted", "every-hand", "whatever-hand", "every-hand-against"}


def checked_codes(choices):
    seen = set()
    for position, seat, *texts in choices:
        explanation = explain(position, seat, *texts)
        moves = [RULES.read_move(text) for text in texts]
        for index, (notes, line, states) in enumerate(sides(position, explanation)):
            move, other = moves[index], moves[1 - index]
            notes += reason_for("yellowhouse", position.view(seat), texts[index])
            worded(GAME, notes)
            for note in notes:
                if note.code in ODDS | ESTIMATES:
                    assert check_odds(note, position.state, move, other), note
                else:
                    told = check_line(note, line, states)
                    assert check_known(note, states[0], move) if told is None else told, note
                seen.add(note.code)
    return seen


def test_every_fact_is_true_near_a_rounds_end():
    choices = decisions(GAME, 2, 45, lambda state: cards(state) <= SMALL, matches=24)
    assert len(checked_codes(choices)) >= 23


def test_every_fact_is_true_in_mid_round():
    choices = decisions(GAME, 2, 12, lambda state: SMALL < cards(state) <= 14)
    assert len(checked_codes(choices)) >= 15


def test_a_short_line_is_the_quickest_win_against_the_longest_defence():
    for position, *choice in decisions(GAME, 2, 25, lambda state: cards(state) <= SMALL):
        explanation = explain(position, *choice)
        assert explanation.why_basis == explanation.why_not_basis == "hindsight"
        assert explanation.depth == len(explanation.punishment)
        for _notes, line, states in sides(position, explanation):
            expected = [(left, line[-1].seat) for left in reversed(range(len(line)))]
            assert [length(state) for state in states[1:]] == expected


def test_a_long_line_never_changes_its_winner_once_brute_force_can_tell():
    for position, *choice in decisions(GAME, 2, 4, lambda state: 12 <= cards(state) <= 16):
        for _notes, line, states in sides(position, explain(position, *choice)):
            late = [state for state in states[1:] if cards(state) <= SMALL + 1]
            assert all(length(state)[1] == line[-1].seat for state in late)


def test_a_line_beyond_the_budget_is_an_estimate_of_one_trick(monkeypatch):
    monkeypatch.setattr(coach_lines, "POSITIONS", 3)
    [choice] = decisions(GAME, 2, 1, lambda state: all(state.gifts) and cards(state) > 20)
    explanation = explain(*choice)
    assert explanation.why_not_basis == explanation.why_basis == "estimate"
    assert len(explanation.punishment) <= 4
    assert "next-lead" in checked_codes([choice])


def test_a_gift_is_told_by_the_cards_that_are_kept():
    seen = set()
    for position, seat, *texts in decisions(GAME, 2, 4, lambda state: not all(state.gifts)):
        explanation = explain(position, seat, *texts)
        assert explanation.why_not_basis == explanation.why_basis == "estimate"
        for notes, line, _states in sides(position, explanation):
            notes += reason_for("yellowhouse", position.view(seat), line[0].text)
            worded(GAME, notes)
            for note in notes:
                if note.code not in ESTIMATES:
                    check_gift(note, position.state, RULES.read_move(line[0].text))
                    seen.add(note.code)
    assert len(seen) >= 3
