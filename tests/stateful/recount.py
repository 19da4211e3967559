"""Ratings, tallies and history counted plainly from the matches, without the site's code."""

from collections import defaultdict
from itertools import permutations
from statistics import fmean

from openskill.models import PlackettLuce

from boardgames.matches.models import Match
from boardgames.matches.storage.records import record_of
from games.even import Tuning

ANYONE, BOTS = 0, -1
MODEL = PlackettLuce()
START = (25.0, 25 / 3)


def finished():
    return list(Match.objects.filter(status="over").order_by("ended_at", "pk").with_players())


def ranks(match):
    """From the events and who left, by the rules."""
    left = match.ending in ("resigned", "time", "abandoned", "forfeited")
    if match.annulled or not (match.ending == "rules" or (left and match.leaver is not None)):
        return [None] * match.seat_count
    end = record_of(match).end()
    worst_first = [
        (seat != match.leaver, seat in end.winners, score) for seat, score in enumerate(end.scores)
    ]
    return [sorted(worst_first, reverse=True).index(one) + 1 for one in worst_first]


def _result(match, own, others):
    stayed = match.seat_count > 2 and match.leaver not in (None, own.number)
    if own.rank is None or stayed or match.origin in ("position", "device") or match.start_position:
        return "none"
    best = min(other.rank for other in others)
    return "win" if own.rank < best else "shared" if own.rank == best else "loss"


def history():
    """Each line of each player's history, oldest first: player, against, game, match, result."""
    for match in finished():
        bots = any(seat.bot_level for seat in match.seated)
        for seat in match.seated:
            if seat.user is None or seat.user.deleted_at:
                continue
            others = [other for other in match.seated if other != seat]
            overall = _result(match, seat, others)
            results = {ANYONE: "none", BOTS: overall} if bots else {ANYONE: overall}
            results |= {one.user_id: _result(match, seat, [one]) for one in others if one.user}
            for against, result in results.items():
                yield seat.user_id, against, match.slug, match.pk, result


def tallies():
    """Wins, shared wins, losses, the streak and the best streak."""
    results = defaultdict(list)
    for user, against, slug, _, result in history():
        if result != "none":
            results[user, against, slug].append(result)
    counted = {}
    for key, row in results.items():
        runs = [len(run) for run in "".join(result[0] for result in row).split("l")]
        counted[key] = (*map(row.count, ("win", "shared", "loss")), runs[-1], max(runs))
    return counted


def even_levels():
    """The even bot's level after each match that tuned it, by player and match."""
    tunings, levels = defaultdict(Tuning), {}
    for match in finished():
        own, bot = match.seated[0], match.seated[-1]
        if bot.even_level is None or own.user.deleted_at:
            continue
        result = _result(match, own, [bot])
        left_early = match.ending != "rules" and match.moves_made[0] < 5
        if result != "none" and match.ending != "forfeited" and not left_early:
            key, share = (own.user_id, match.slug), {"win": 1, "shared": 0.5, "loss": 0}[result]
            tunings[key] = tunings[key].after(bot.even_level, share)
            levels[own.user_id, match.pk] = tunings[key].level
    return levels


def _rate(before, ranks):
    teams = [[MODEL.rating(*rating)] for rating in before]
    return [(new.mu, new.sigma) for [new] in MODEL.rate(teams, ranks=list(map(float, ranks)))]


def _new_ratings(before, ranks, leaver):
    seats = range(len(ranks))
    counted = [leaver] if leaver is not None and len(ranks) > 2 else seats
    orders = [o for o in permutations(seats) if [ranks[seat] for seat in o] == sorted(ranks)]
    rated = [_rate(before, [order.index(seat) for seat in seats]) for order in orders]
    return {s: tuple(fmean(each[s][part] for each in rated) for part in (0, 1)) for s in counted}


def ratings(verdicts):
    """Mu and the count of matches. `verdicts` has each ending, annulment and undoing, in order."""
    present, counts, gains = defaultdict(lambda: START), defaultdict(int), {}
    for match, ranks, sign in verdicts:
        keys = [(seat.user_id, match.slug) for seat in match.seated]
        if match.pk not in gains:
            if sign < 0:
                continue  # Annulled before it was rated.
            after = _new_ratings([present[key] for key in keys], ranks, match.leaver)
            gains[match.pk] = {
                keys[seat]: (mu - present[keys[seat]][0], sigma - present[keys[seat]][1])
                for seat, (mu, sigma) in after.items()
            }
        for key, (mu, sigma) in gains[match.pk].items():
            doubt = min(START[1], present[key][1] + sign * sigma)
            present[key] = (present[key][0] + sign * mu, doubt)
            counts[key] += sign
    return {key: (round(present[key][0], 6), count) for key, count in counts.items() if count}
