"""How long it takes to find a puzzle of each game and grade, and to work out its first reply.

Run it as `python -m tests.benchmarks.puzzles`.
"""

import os
from argparse import ArgumentParser
from itertools import count, product
from statistics import median
from time import process_time

import django

from games.minds import GRADES
from games.position import Event, Position
from games.puzzling import defend, puzzle_games, search


def timings(game, grade, seeds):
    started = process_time()
    found = next(
        each for seed in seeds for each in search(game.slug, grade, 1, seed) if each.grade == grade
    )
    searched, position = process_time(), Position(game.rules, found.state)
    [seat] = position.to_move
    defend(game.slug, position.apply(Event(seat, found.solutions[0])).position.state, seat, 0)
    return searched - started, process_time() - searched


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=20, help="of each game and grade")
    parser.add_argument("--game", help="only this slug")
    asked, seeds = parser.parse_args(), count()
    os.environ["DJANGO_SETTINGS_MODULE"] = "games.settings"
    django.setup()
    games = [game for game in puzzle_games() if asked.game in (None, game.slug)]
    for game, grade in product(games, GRADES):
        runs = [timings(game, grade, seeds) for _ in range(max(1, asked.puzzles))]
        finding, replying = zip(*runs, strict=True)
        print(
            f"{game.slug}, grade {grade}: found in {median(finding):.2f} CPU s at the median, "
            f"{max(finding):.2f} at worst; a reply in {max(replying):.2f} at worst",
            flush=True,
        )


if __name__ == "__main__":
    main()
