import json

import pytest
from playwright.sync_api import expect

from games.record import read_record
from tests.browser.table import board, open_table, play_to_the_end, start_match

STILL = {"reduced_motion": "reduce"}


@pytest.mark.parametrize(
    ("slug", "choices"),
    [("soluna", {"rounds_to_win": 2}), ("teatime", {"seats": 4}), ("yellowhouse", {})],
)
def test_a_whole_match_is_played_by_clicks_and_found_in_the_history(new_player, slug, choices):
    players = [new_player(**STILL) for _ in range(choices.get("seats", 2))]
    pages = start_match(players, slug, **choices)
    for page in pages:
        page.evaluate("window.neverReloaded = true")

    play_to_the_end(pages)

    page = pages[0]
    assert all(page.evaluate("window.neverReloaded") for page in pages)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    record = read_record(download.value.path().read_bytes())
    assert record.end().over
    expect(page.locator("#log li")).to_have_count(len(record.events) + 1)
    winner = pages[record.end().winners[0]]
    expect(winner.locator("#prompt")).to_contain_text("You")

    path = winner.evaluate("location.pathname")
    winner.goto(f"/players/{players[pages.index(winner)].name}/")
    row = winner.locator(f'main a[href="{path}"]')
    assert any(word in row.inner_text() for word in ("Won", "Shared win"))


def test_two_people_meet_in_the_lobby_of_a_home_network_and_play_twice(new_player, site):
    host, other = (new_player(origin=site.network_url, **STILL).page for _ in range(2))
    assert not host.evaluate("isSecureContext")
    other.goto("/")
    path = open_table(host, "soluna", rounds_to_win=1)

    other.get_by_role("button", name="Join").click()
    pages = [host, other]
    for page in pages:
        expect(page.locator("#board")).to_have_attribute("data-status", "playing")
        page.wait_for_load_state()
    play_to_the_end(pages)

    other.get_by_role("button", name="Rematch").click()
    host.get_by_role("button", name="Join the rematch").click()
    for page in pages:
        expect(page.locator("#board")).to_have_attribute("data-status", "playing")
    assert host.url == other.url
    assert path not in host.url


def test_a_spectator_follows_the_match_until_a_player_resigns(new_player, new_visitor):
    pages = start_match([new_player(), new_player()], "yellowhouse")
    spectator = new_visitor()
    spectator.goto(pages[0].url)
    assert not board(spectator, "version")

    pages[0].locator("#resign-summary").click()
    assert board(pages[0], "status") == "playing"
    pages[0].get_by_role("button", name="Yes, resign").click()

    expect(spectator.locator("#prompt")).to_contain_text("south wins. north resigned.")
    record = json.loads(spectator.request.get(f"{spectator.url}record.json").text())
    assert record["ending"] == {"kind": "resigned", "seat": 0}
