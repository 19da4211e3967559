"""Explains the mistakes of weak bots, and times each explanation and each hint's reason.

Run it as `python -m tests.benchmarks.reasons`. With `--show`, it prints the sentences.
"""

import os
from argparse import ArgumentParser
from collections import Counter
from random import Random
from statistics import median
from time import process_time

import django

from games.coaching import explain, reason_for, say
from games.position import Event, Position
from games.registry import all_games
from games.review import judge

NAMES = ("Ann", "Bob", "Cy", "Di")
WEAK, STRONG = 2, 3


def mistakes(game, seats, seed):
    """Seat 0's, with the better move."""
    random = Random(seed)
    position = Position.start(game.rules, seats, seed % seats, {})
    while not position.over:
        if position.needs_deal:
            position = position.apply(position.draw_deal(random)).position
        seat = position.to_move[0]
        moves = game.rules.legal_moves(position.state, seat)
        move = game.mind.choose(position.view(seat), moves, STRONG if seat else WEAK, random)
        event = Event(seat, game.rules.write_move(move))
        if seat == 0 and (better := judge(1, position, event).better):
            yield position, event.text, better
        position = position.apply(event).position


def timed(seconds, function, *arguments):
    started = process_time()
    answer = function(*arguments)
    seconds.append(process_time() - started)
    return answer


def measure(game, seats, matches, show):
    explaining, hinting, bases = [], [], Counter()
    for seed in range(matches):
        for position, played, better in mistakes(game, seats, seed):
            found = timed(explaining, explain, position, 0, played, better)
            hint = timed(hinting, reason_for, game.slug, position.view(0), better)
            bases[found.why_not_basis] += 1
            if show:
                print(game.notation.write(position.state))
                for label, notes in (played, found.why_not), (better, found.why), ("hint", hint):
                    print(f"  {label}:", *(say(game, note, NAMES, 0) for note in notes))
    print(f"{game.title}, {seats} players: {len(explaining)} mistakes, resting on {dict(bases)}")
    for name, seconds in ("an explanation", explaining), ("a hint's reason", hinting):
        if seconds:
            print(
                f"  CPU seconds for {name}: median {median(seconds):.3f}, worst {max(seconds):.3f}"
            )


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10)
    parser.add_argument("--game", help="a slug; by default, every game")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "games.settings")
    django.setup()
    for game in all_games():
        if game.coach and options.game in (None, game.slug):
            for seats in game.rules.seat_counts:
                measure(game, seats, options.matches, options.show)


if __name__ == "__main__":
    main()
