"""How often each bot beats its rivals, and how long it thinks.

Run it as `python -m tests.benchmarks.bots`. The exit status is 1 if a target is missed.
"""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from multiprocessing import Pool
from random import Random
from statistics import mean, median
from time import monotonic, process_time

import django

from games.intervals import wilson
from games.minds import LEVELS
from games.position import Event, Position
from games.registry import all_games, get_game

SECONDS_BETWEEN_REPORTS = 10
BOTS = {f"level {level}": level for level in LEVELS}


@dataclass(frozen=True)
class Trial:
    slug: str
    level: int
    rival: str
    seats: int
    target: float

    def __str__(self):
        return f"{self.slug}: level {self.level} against {self.rival}, {self.seats} seats"


@dataclass
class Tally:
    matches: int = 0
    wins: float = 0
    seconds: list[float] = field(default_factory=list)

    def __str__(self):
        low, high = wilson(self.wins, self.matches)
        typical, average, worst = (1000 * figure(self.seconds) for figure in (median, mean, max))
        return (
            f"{self.wins:g} of {self.matches} won, {self.wins / self.matches:.1%} "
            f"({low:.1%} to {high:.1%}); CPU ms a move: "
            f"median {typical:.2f}, mean {average:.2f}, worst {worst:.2f}"
        )


def rivals_of(slug):
    return import_module(f"tests.benchmarks.rivals.{slug}")


def player(slug, name):
    if name not in BOTS:
        return rivals_of(slug).RIVALS[name]
    mind = get_game(slug).mind
    return lambda view, moves, random: mind.choose(view, moves, BOTS[name], random)


def play_match(trial, seed, number):
    """The bot's share of the win, and the CPU seconds of each of its moves.

    The matches come in sets that share their deals and their opening seat. The bot takes each
    seat in turn, so it meets each set's deals from every side.
    """
    deals, bot_seat = divmod(number, trial.seats)
    bot, rival = player(trial.slug, f"level {trial.level}"), player(trial.slug, trial.rival)
    rules = get_game(trial.slug).rules
    position = Position.start(rules, trial.seats, deals % trial.seats, {})
    # Apart from the players' own, so that how they play cannot change what is dealt.
    dealer = Random(f"{seed} deals {deals}")
    randoms = [Random(f"{seed} match {number} seat {seat}") for seat in range(trial.seats)]
    seconds = []
    while not position.over:
        if position.needs_deal:
            position = position.apply(position.draw_deal(dealer)).position
            continue
        seat = position.to_move[0]
        view, moves = position.view(seat), tuple(rules.legal_moves(position.state, seat))
        started = process_time()
        move = (bot if seat == bot_seat else rival)(view, moves, randoms[seat])
        if seat == bot_seat:
            seconds.append(process_time() - started)
        position = position.apply(Event(seat, rules.write_move(move))).position
    return (bot_seat in position.winners) / len(position.winners), seconds


def run_trial(trial, matches, seed, play_all=map):
    """Prints the result, and returns whether it meets the target."""
    print(trial, flush=True)
    matches += -matches % trial.seats
    tally, reported = Tally(), monotonic()
    for share, seconds in play_all(partial(play_match, trial, seed), range(matches)):
        tally.matches += 1
        tally.wins += share
        tally.seconds += seconds
        if tally.matches < matches and monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            print(f"  so far {tally}", flush=True)
            reported = monotonic()
    met = tally.wins / matches >= trial.target
    print(f"  {tally}; target {100 * trial.target:.3g}%: {'met' if met else 'MISSED'}", flush=True)
    return met


def set_up():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "games.settings")
    django.setup()


def positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("must be a whole number from 1")
    return int(text)


def main(arguments=None):
    slugs = [game.slug for game in all_games() if game.mind]
    parser = ArgumentParser(prog="python -m tests.benchmarks.bots", description=__doc__)
    parser.add_argument("slug", nargs="?", choices=slugs, help="one game; by default, all")
    parser.add_argument(
        "--matches", type=positive, default=400, help="rounded up to a multiple of the seats"
    )
    parser.add_argument("--trial", default="", metavar="TEXT", help="only headings with this text")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=positive, default=1, help="processes; the wins are the same")
    options = parser.parse_args(arguments)
    known = [
        Trial(slug, *row)
        for slug in ([options.slug] if options.slug else slugs)
        for row in rivals_of(slug).TRIALS
    ]
    trials = [trial for trial in known if options.trial.lower() in str(trial).lower()]
    if not trials:
        parser.error("\n  ".join(["no trial has that text. The trials are:", *map(str, known)]))
    with ExitStack() as stack:
        play_all = stack.enter_context(Pool(options.jobs, set_up)).imap if options.jobs > 1 else map
        met = [run_trial(trial, options.matches, options.seed, play_all) for trial in trials]
    return 0 if all(met) else 1


if __name__ == "__main__":
    set_up()
    sys.exit(main())
