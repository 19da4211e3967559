"""How often the even bot wins, once ten matches have settled it against each level.

Run it as `python -m tests.benchmarks.even`. The exit status is 1 if a target is missed.
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import quantiles

from games import even
from games.intervals import wilson
from games.position import Event, Position
from games.registry import all_games, get_game
from tests.benchmarks.bots import positive, set_up

SETTLING = 10
STAND_INS = (1, 2, 3)
LEAST, MOST = 0.4, 0.6


def play(game, levels, random):
    """The first seat's share of the win."""
    rules, mind = game.rules, game.mind
    position = Position.start(rules, 2, random.randrange(2), {})
    while not position.over:
        if position.needs_deal:
            event = position.draw_deal(random)
        else:
            seat = position.to_move[0]
            moves = tuple(rules.legal_moves(position.state, seat))
            move = even.choose(mind, position.view(seat), moves, levels[seat], random)
            event = Event(seat, rules.write_move(move))
        position = position.apply(event).position
    return (0 in position.winners) / len(position.winners)


def career(game, stand_in, matches, random):
    """The bot's level and its share of the win, in each of a new player's matches."""
    tuning = even.Tuning()
    for _ in range(matches):
        share = play(game, (stand_in, tuning.level), random)
        yield tuning.level, 1 - share
        tuning = tuning.after(tuning.level, share)


def _rate(results):
    wins = sum(share for _, share in results)
    low, high = wilson(wins, len(results))
    return f"{wins:g} of {len(results)} won, {wins / len(results):.1%} ({low:.1%} to {high:.1%})"


def run_trial(game, stand_in, players, matches, seed):
    """Prints the result, and returns whether it meets the target."""
    randoms = (Random(f"{seed} {game.slug} {stand_in} {player}") for player in range(players))
    careers = [list(career(game, stand_in, SETTLING + matches, random)) for random in randoms]
    settled = [result for results in careers for result in results[SETTLING:]]
    met = LEAST <= sum(share for _, share in settled) / len(settled) <= MOST
    deciles = quantiles([level for level, _ in settled], n=10)
    print(f"{game.slug}: the even bot against level {stand_in}")
    print(f"  matches {SETTLING + 1} to {SETTLING + matches}: {_rate(settled)}", end="")
    print(f"; target {LEAST:.0%} to {MOST:.0%}: {'met' if met else 'MISSED'}")
    print(f"  match {SETTLING + 1} alone: {_rate([results[SETTLING] for results in careers])}")
    spread = f"{deciles[0]:.1f} to {deciles[-1]:.1f}"
    print(f"  its level: median {deciles[4]:.1f}, four in five from {spread}", flush=True)
    return met


def main(arguments=None):
    slugs = [game.slug for game in all_games() if game.mind and game.seats_two]
    parser = ArgumentParser(prog="python -m tests.benchmarks.even", description=__doc__)
    parser.add_argument("slug", nargs="?", choices=slugs, help="one game; by default, all")
    parser.add_argument("--level", type=int, choices=STAND_INS, help="one stand-in")
    parser.add_argument("--players", type=positive, default=40, help="each starts afresh")
    parser.add_argument("--matches", type=positive, default=10, help="counted for each player")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    if options.players * options.matches < 2:
        parser.error("count at least two matches")
    met = [
        run_trial(get_game(slug), level, options.players, options.matches, options.seed)
        for slug in ([options.slug] if options.slug else slugs)
        for level in ([options.level] if options.level else STAND_INS)
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    set_up()
    sys.exit(main())
