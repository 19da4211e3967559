from boardgames.matches import finishing
from tests.playing import start

MATCHES = "/admin/matches/match/"


def test_the_admin_bears_the_sites_name_and_no_two_sections_share_one(admin_client):
    page = admin_client.get("/admin/")
    assert "Boardgames admin" in page.text
    sections = [str(app["name"]) for app in page.context["app_list"]]
    assert len(sections) == len(set(sections))


def test_matches_are_listed_and_filtered_by_their_games_title(admin_client):
    match, _ = start("teatime"), start("soluna")
    page = admin_client.get(MATCHES, {"slug": "teatime"})
    assert list(page.context["cl"].result_list) == [match]
    assert ">Tea Time</td>" in page.text


def test_a_match_in_play_says_how_to_end_it(admin_client):
    match = start()
    path, link = f"{MATCHES}{match.pk}/change/", f"{MATCHES}?q={match.code}"
    assert link in admin_client.get(path).text
    assert list(admin_client.get(link).context["cl"].result_list) == [match]
    finishing.stop(match.code)
    assert link not in admin_client.get(path).text
