"""Insights and a history's totals, for a player with 500 matches at one game and with 5,000."""

import os
import statistics
import sys
import time

import django

MOST_SLOWDOWN = 1.5
ROUNDS = 31
SIZES = (500, 5000)
PAGES = {
    "insights": "/games/{slug}/insights/",
    "own profile": "/players/{name}/",
    "history with totals": "/players/{name}/matches/",
    "filtered history": "/players/{name}/matches/?game={slug}&result=win&rated=yes",
}


def visit(matches):
    """A new player who sits at that many matches, all summarised. Returns how to time a page."""
    from django.test import Client

    from boardgames.history.samples.filling import Filler, new_players
    from tests.insights.samples import summarise_all

    players = new_players(12)
    filler = Filler(players, pool_size=1, seed=0)
    filler.keenness = [1000 + number for number in range(len(players))]
    list(filler.fill(matches))
    filler.settle()
    name, slug = players[0].username, filler.pool[0].match_fields["slug"]
    summarise_all(name)
    print(f"{name} has {players[0].seats.count():,} matches.")
    client = Client(headers={"Host": "localhost"})
    client.force_login(players[0])

    def seconds(url):
        start = time.process_time()
        response = client.get(url.format(name=name, slug=slug))
        assert response.status_code == 200, (url, response.status_code)
        return time.process_time() - start

    return seconds


def measure():
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    visits = [visit(matches) for matches in SIZES]
    for name, url in PAGES.items():
        rounds = [[seconds(url) for seconds in visits] for _ in range(ROUNDS)]
        few, many = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
        print(f"{name:<22}{few:6.1f} ms {many:6.1f} ms  x{many / few:.2f}")
        if many / few > MOST_SLOWDOWN:
            yield name


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # They have a throw-away database.
    django.setup()
    if misses := list(measure()):
        sys.exit(f"Missed: {', '.join(misses)}.")


if __name__ == "__main__":
    main()
