from urllib.robotparser import RobotFileParser

import pytest

from games.registry import all_games
from tests.whole_site.routes import rows

pytestmark = pytest.mark.django_db

OPEN_TO_CRAWLERS = {
    "/",
    "/conduct/",
    "/games/{game}/",
    "/games/{game}/lesson/",
    "/games/{game}/pairing/nickname/",
    "/games/{game}/rules/",
    "/healthz",
    "/leaderboards/",
    "/manifest.webmanifest",
    "/privacy/",
    "/robots.txt",
    "/service-worker.js",
}


def test_crawlers_are_kept_from_every_page_but_the_few_that_start_no_work(client):
    answer, rules = client.get("/robots.txt"), RobotFileParser()
    rules.parse(answer.text.splitlines())
    pages = {row.path for row in rows() if row.method == "GET"}

    def may_fetch(path):
        return any(rules.can_fetch("crawler", path.replace("{game}", g.slug)) for g in all_games())

    assert answer["Content-Type"].startswith("text/plain")
    assert {path for path in pages if may_fetch(path)} == OPEN_TO_CRAWLERS
