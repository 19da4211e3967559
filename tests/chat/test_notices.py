import pytest

from boardgames.chat import talking
from boardgames.lobby import blocking
from boardgames.matches.pace import Pace
from tests.playing import client_of, player, start

pytestmark = pytest.mark.usefixtures("time")


def unread():
    return player("south").notifications.unread().filter(kind="chat").count()


def test_messages_to_one_who_is_away_make_one_notice_until_it_is_read():
    match = start()
    for _ in range(2):
        talking.say(match.code, player("north"), "Are you there?")
    assert unread() == 1
    client_of("south").get(match.get_absolute_url())
    assert unread() == 0
    talking.say(match.code, player("north"), "Hello?")
    assert unread() == 1


def test_a_live_match_makes_no_notice_of_its_chat():
    talking.say(start(pace=Pace(180, 2)).code, player("north"), "Good luck")
    assert unread() == 0


def test_a_message_that_its_reader_would_not_see_makes_no_notice():
    match = start()
    blocking.block(player("south"), player("north"))
    talking.say(match.code, player("north"), "Hello?")
    assert unread() == 0
