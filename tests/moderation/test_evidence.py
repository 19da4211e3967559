"""Whatever you were shown, you can report. Staff read only that, and it is logged."""

import pytest

from boardgames.accounts.models import Policy, User
from boardgames.audit.models import Entry
from boardgames.chat import talking
from boardgames.chat.models import Message
from boardgames.lobby import blocking, tables
from boardgames.matches import finishing
from boardgames.moderation.models import Appeal, Report
from boardgames.privacy.deleting import delete_account
from tests.moderation.desk import appeal, case_path, give, report
from tests.playing import client_of, open_table, player, start

THREAT = "I know where you live"


def say(match, name, text=THREAT):
    return talking.say(match.code, player(name), text)


def quoted():
    return [line["text"] for line in Report.objects.get().evidence["chat"]]


def readings():
    return Entry.objects.filter(action="chat-read").count()


WAYS_OUT_OF_SIGHT = {
    "the host blocks": lambda table: blocking.block(player("south"), player("north")),
    "the victim blocks": lambda table: blocking.block(player("north"), player("south")),
    "the host cancels": lambda table: tables.leave(table.code, player("south")),
    "the victim leaves": lambda table: tables.leave(table.code, player("north")),
    "the victim switches chat off": lambda table: talking.switch(player("north"), table, off=True),
    "the site switches chat off": lambda table: Policy(chat_allowed=False).save(),
}


@pytest.mark.parametrize("about", ["message={message}", "match={match}", "player=south"])
@pytest.mark.parametrize("way", WAYS_OUT_OF_SIGHT)
def test_a_threat_at_a_waiting_table_can_be_reported_whatever_happens_next(mod, way, about):
    table = open_table("teatime", "south", seats=3)
    tables.join(table.code, player("north"))
    threat = say(table, "south")
    WAYS_OUT_OF_SIGHT[way](table)
    query = about.format(message=threat.pk, match=table.code)
    assert report(query=query, category="threats", comment="Help").status_code == 302
    assert (quoted(), Report.objects.get().comment) == ([THREAT], "Help")


def test_whoever_left_a_table_can_report_what_they_saw_there_and_nothing_later(mod):
    table = open_table("teatime", "south", seats=3)
    earlier = say(table, "south")
    tables.join(table.code, player("north"))
    tables.leave(table.code, player("north"))
    later = say(table, "south", "Good riddance")
    assert report(query=f"message={later.pk}").status_code == 422
    assert report(query=f"message={earlier.pk}").status_code == 302
    assert quoted() == [THREAT]


def test_a_report_from_a_profile_offers_the_match_with_their_messages(mod, time):
    first = start()
    say(first, "south")
    time.passes(days=9)
    newest = start()
    blocking.block(player("north"), player("south"))
    page = client_of("north").get("/report/?player=south").text
    assert f'<option value="{first.code}" selected>Soluna · 1 message from them' in page
    assert f'<option value="{newest.code}">' in page
    report()
    assert quoted() == [THREAT]


def test_the_reporter_picks_one_of_their_matches_or_none(mod):
    first, second, of_others = start(), start(), start(names=["east", "south"])
    say(first, "south")
    assert report(match=of_others.code).status_code == 422
    report(match=second.code)
    report(match="none")
    assert [one.match for one in Report.objects.all()] == [second, None]


def test_small_talk_does_not_bury_a_threat(mod):
    match = start()
    say(match, "south")
    chatter = (Message(match=match, author=player("south"), text="la") for _ in range(120))
    Message.objects.bulk_create(chatter)
    report(query=f"match={match.code}")
    assert quoted()[0] == THREAT


def test_a_new_name_does_not_dodge_a_report_that_is_being_written(mod):
    south = player("south")
    assert (
        f'name="player" value="{south.pk}"' in client_of("north").get("/report/?player=south").text
    )
    south.username = "angel"
    south.save()
    assert report(player=south.pk).status_code == 302
    assert Report.objects.get().case.player == south


def test_a_refused_report_gives_its_comment_back(mod):
    threat = say(start(), "south")
    delete_account(player("south"))
    refused = report(query=f"message={threat.pk}", comment="A long account")
    assert (refused.status_code, "A long account" in refused.text) == (422, True)


def test_finding_a_player_shows_none_of_their_chat(mod):
    message = say(start(listed=False), "south")
    desk = client_of(mod)
    for path in (case_path(), f"{case_path()}hide/?message={message.pk}"):
        assert THREAT not in desk.get(path).text
    assert readings() == 0


def test_hiding_an_unreported_message_does_not_show_it(mod):
    hiding = give(mod, "hide", query=f"message={say(start(), 'south').pk}")
    for path in (case_path(), f"/moderation/sanctions/{hiding.pk}/undo/"):
        assert THREAT not in client_of(mod).get(path).text
    assert THREAT in client_of("south").get("/standing/").text


def test_a_moderator_cannot_open_a_chat_by_reporting_its_match(mod):
    match = start()
    say(match, "south")
    report(mod, f"match={match.code}", player=player("south").pk)
    assert quoted() == []


def test_a_case_shows_only_the_reported_table(mod):
    say(start(names=["east", "south"]), "south", "Something private")
    report(query=f"message={say(start(), 'south').pk}")
    page = client_of(mod).get(case_path()).text
    assert (THREAT in page, "Something private" in page) == (True, False)


def test_each_page_that_quotes_chat_logs_its_reading(mod, second_mod):
    message = say(start(), "south")
    report(query=f"message={message.pk}")
    hiding = give(second_mod, "hide", query=f"message={message.pk}")
    appeal(hiding)
    paths = [
        case_path(),
        f"{case_path()}hide/?message={message.pk}",
        f"/moderation/sanctions/{hiding.pk}/undo/",
        f"/moderation/appeals/{Appeal.objects.get().pk}/",
    ]
    for count, path in enumerate(paths, 1):
        assert THREAT in client_of(mod).get(path).text
        assert readings() == count
    entry = Entry.objects.last()
    assert (entry.actor, entry.player) == (mod, player("south"))


def test_the_privacy_page_says_what_moderators_read(db, client):
    page = client.get("/privacy/").text
    assert "only where a report quotes it" in page
    assert "goes in the staff’s log" in page


def test_the_reporter_hears_when_the_reported_account_is_deleted(mod):
    player("south")
    report()
    delete_account(player("south"))
    assert "you reported has been deleted" in client_of("north").get("/notifications/").text
    assert "the account was deleted" in client_of(mod).get("/moderation/log/").text
    assert not mod.notifications.exists()


def test_the_reporter_hears_when_a_reported_guest_is_cleared_away(mod):
    guest = User.objects.create_user("visitor", is_guest=True)
    report(query="player=visitor")
    guest.delete()
    assert "you reported has been deleted" in client_of("north").get("/notifications/").text


def test_no_button_ends_or_annuls_a_match_that_the_player_had_left(mod):
    table = open_table("teatime", seats=3)
    tables.join(table.code, player("south"))
    report(query=f"message={say(table, 'south').pk}")
    tables.leave(table.code, player("south"))
    for name in ("east", "west"):
        tables.join(table.code, player(name))
    page = client_of(mod).get(case_path()).text
    assert ("Watch" in page, "End the match" in page) == (True, False)
    finishing.resign(table.code, player("east"))
    assert "Annul the match" not in client_of(mod).get(case_path()).text
