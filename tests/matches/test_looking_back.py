import re
from random import Random

import pytest
from django.test import Client

from tests.playing import HTMX, client_of, move, open_table, start

pytestmark = pytest.mark.django_db


def words_of(page):
    """The position, as a live board or an earlier one reads it out."""
    found = re.search(
        r'id="read-out"[^>]*>([^<]*)|earlier-frame" role="img" aria-label="([^"]*)', page
    )
    return (found[1] or found[2]).replace("&#x27;", "&#39;")


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_each_viewer_gets_just_what_they_saw_then(slug):
    match, random = start(slug), Random(3)
    viewers, url, seen = (
        [client_of("north"), client_of("south"), Client()],
        match.get_absolute_url(),
        {},
    )
    for _ in range(10):
        seen[match.event_count] = [words_of(one.get(url).text) for one in viewers]
        match = move(match, random=random)
    for event, views in seen.items():
        pages = [one.get(f"{url}earlier/", {"event": event}, headers=HTMX).text for one in viewers]
        assert list(map(words_of, pages)) == views
        assert not any("<option" in page for page in pages)
        assert "yh-hand" not in pages[2]


def test_a_step_that_is_not_there_is_named(client):
    answer = client.get(f"{start().get_absolute_url()}earlier/", {"event": "2"})
    assert answer.status_code == 404
    assert "no such step" in answer.text
    waiting = open_table().get_absolute_url()
    assert client.get(f"{waiting}earlier/").url == waiting
