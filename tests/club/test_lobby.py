import re
from random import Random

import pytest

from boardgames.matches.models import Match
from boardgames.matches.pages import pictures
from tests.playing import client_of, fresh, move, open_table, start

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_own_and_other_peoples_matches_are_pictured_as_they_stand(slug):
    match, random = start(slug), Random(0)
    first = pictures.of(match).html
    for _ in range(4):
        match = move(match, random=random)
    picture = pictures.of(match).html
    assert picture != first
    own, other = (client_of(name).get("/").text for name in ("north", "east"))
    for page in (own, other):
        assert picture in page
        assert all(f'id="{used}"' in page for used in re.findall(r'href="#([\w-]+)"', picture))
    mover = match.seated[match.to_move[0]].name
    assert re.search(rf"<bdi>{mover}</bdi> <b>-?\d+</b> <span class=\"to-play\">", other)


def test_a_picture_does_not_depend_on_the_hands():
    matches = [start("yellowhouse") for _ in range(5)]
    assert len({match.snapshot for match in matches}) > 1
    assert len({pictures.of(match).html for match in matches}) == 1


def test_an_unreadable_snapshot_is_pictured_from_the_events():
    match = start()
    Match.objects.update(snapshot="{")
    assert pictures.of(fresh(match)) == pictures.of(match)


def test_an_empty_site_offers_things_to_do_and_no_empty_box():
    page = client_of("north").get("/").text
    assert all(offer in page for offer in ("Play a person", "Daily puzzle", "Play a bot"))
    assert "Your matches" not in page
    assert "Matches to watch" not in page


def test_a_pasted_invitation_names_its_host_and_has_a_picture(client):
    page = client.get(open_table("teatime", listed=False).get_absolute_url()).text
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"] == "north invites you to play Tea Time"
    assert re.fullmatch(r"http://testserver/static/art/teatime/preview[.\w]*\.jpg", tags["image"])
