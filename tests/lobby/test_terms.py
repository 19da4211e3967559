import pytest

from boardgames.accounts.models import User
from boardgames.lobby import challenges, rematches, tables
from boardgames.matches.models import Match, Status
from boardgames.matches.pace import Pace
from boardgames.matches.signals import players_invited
from boardgames.ratings.models import Rating
from tests.playing import client_of, fresh, open_table, play_out, player, start

pytestmark = pytest.mark.django_db


def post_table(host="north", slug="soluna", **fields):
    return client_of(host).post(f"/games/{slug}/tables/", fields)


def guest():
    return User.objects.create_user("wanderer", is_guest=True)


@pytest.fixture
def invitations():
    heard = []

    def hear(match, **kwargs):
        heard.append((list(match.invited.all()), Match.objects.filter(rematch=match).first()))

    players_invited.connect(hear)
    yield heard
    players_invited.disconnect(hear)


@pytest.mark.parametrize(
    ("fields", "pace", "rated"),
    [
        ({}, "untimed", False),
        ({"pace": "15+0", "rated": "ON"}, "15+0", True),
        ({"pace": " 3D ", "rated": "True"}, "3d", True),
        ({"pace_minutes": 20, "pace_increment": 10}, "1200+10", False),
        ({"pace": "180+2", "pace_days": 5}, "5d", False),
        ({"pace": "180 2", "rated": "1"}, "180+2", True),
        (
            {"pace": "untimed", "pace_minutes": "0.75", "pace_increment": 1, "rated": " yes"},
            "45+1",
            True,
        ),
        *(({"rated": word}, "untimed", False) for word in ("off", "FALSE", "0", "No", "")),
    ],
)
def test_pace_and_stakes_are_taken_as_typed(fields, pace, rated):
    assert post_table(**fields).status_code == 302
    assert Match.objects.values_list("pace_text", "rated").get() == (pace, rated)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"pace": "14+0"}, "Allow 15 to"),
        ({"pace": "fast\0"}, "Write untimed"),
        ({"pace": "99d"}, "Allow 1 to 14 days"),
        ({"pace_days": 99}, "less than or equal to 14"),
        ({"pace_minutes": "nan"}, "Enter a number"),
        ({"pace_minutes": 5, "pace_days": 2}, "not both"),
        ({"pace_increment": 5}, "Give the minutes"),
        ({"rated": "maybe"}, "Choose one of: off, on"),
        ({"rated": "on", "rounds_to_win": "1"}, "standard options"),
        ({"lowest_rating": "9" * 30}, "less than or equal to 4000"),
        ({"lowest_rating": 1600, "highest_rating": 1500}, "above the highest"),
        ({"opponent": "no\0body"}, "No player has that name"),
        ({"opponent": "NORTH"}, "cannot challenge yourself"),
        ({"opponent": "wanderer", "rated": "on"}, "wanderer is a guest"),
        ({"slug": "teatime", "opponent": "wanderer", "seats": 3}, "for two players"),
    ],
)
def test_terms_that_cannot_be_met_are_refused_with_the_reason(fields, reason):
    guest()
    response = post_table(**fields)
    assert response.status_code == 422
    assert reason in response.text
    assert not Match.objects.exists()


def test_a_guest_neither_opens_nor_joins_a_rated_table(client):
    visitor, match = guest(), open_table(rated=True)
    answers = [
        post_table(visitor, rated="on"),
        client_of(visitor).post(f"/matches/{match.code}/join/"),
        client.post(f"/matches/{match.code}/join/", {"nickname": "newcomer"}),
        client.get(match.get_absolute_url()),
    ]
    assert [answer.status_code for answer in answers] == [422, 403, 403, 200]
    assert all("needs a full account" in answer.text for answer in answers)
    assert not User.objects.named("newcomer")


@pytest.mark.parametrize(("points", "status"), [(1399, 403), (1400, 302), (1600, 302), (1601, 403)])
def test_joining_enforces_the_rating_range(points, status):
    match = open_table(lowest_rating=1400, highest_rating=1600)
    Rating.objects.create(user=player("south"), slug="soluna", points=points)
    assert client_of("south").post(f"/matches/{match.code}/join/").status_code == status


def test_a_table_shows_its_terms_and_its_hosts_rating(client):
    Rating.objects.create(user=player("north"), slug="soluna", points=1712, matches=10)
    open_table(pace=Pace(180, 2), rated=True, lowest_rating=1400)
    page = client.get("/").text
    assert "north (1712)" in page
    assert "3\xa0min +\xa02\xa0s · Rated · Ratings from 1400" in page


def test_a_rematch_keeps_the_terms_and_invites_the_other_player(invitations):
    match = play_out(start("teatime", pace=Pace(days=3), rated=True, highest_rating=1500))
    for name in ("north", "south"):
        rematches.ask(match.code, player(name))
    rematch = fresh(match).rematch
    assert (rematch.status, rematch.pace_text, rematch.rated) == (Status.PLAYING, "3d", True)
    assert invitations == [([player("south")], match)]


def test_only_the_challenged_player_can_accept(invitations):
    south = player("south")
    assert 'value="south"' in client_of("north").get("/games/soluna/?challenge=south").text
    path = post_table(opponent=" SOUTH ").url
    assert invitations == [([south], None)]
    assert "north challenges you." in client_of(south).get(path).text
    for action in ("join", "decline"):
        assert client_of("east").post(f"{path}{action}/").status_code == 403
    client_of(south).post(f"{path}join/")
    assert Match.objects.get().status == Status.PLAYING
    assert client_of(south).post(f"{path}decline/").status_code == 409


def test_a_declined_challenge_tells_its_host():
    path = post_table(opponent=player("south").username).url
    for _ in range(2):
        assert client_of("south").post(f"{path}decline/").status_code == 302
    assert Match.objects.get().status == Status.CANCELLED
    for page in (path, "/"):
        assert "south declined to play Soluna." in client_of("north").get(page).text


def test_one_player_cannot_be_challenged_without_end():
    player("south")
    for _ in range(challenges.MAX_AN_HOUR):
        tables.leave(post_table(opponent="south").url.split("/")[2], player("north"))
    assert post_table(opponent="south").status_code == 429


def test_the_rematch_of_a_rated_match_that_did_not_count_is_rated():
    match = start(rated=True)
    for action in ("cancel", "rematch"):
        for name in ("north", "south"):
            client_of(name).post(f"{match.get_absolute_url()}{action}/")
    match = fresh(match)
    assert (match.rated, match.rematch.status, match.rematch.rated) == (False, Status.PLAYING, True)


def test_a_wrong_choice_is_refused_in_the_players_language():
    page = client_of("north").post(
        "/games/soluna/tables/", {"visibility": "?"}, headers={"Accept-Language": "de"}
    )
    assert page.status_code == 422
    assert "public, link" in page.text
    assert "Choose one of" not in page.text
