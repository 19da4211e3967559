from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.chat import talking
from boardgames.chat.models import Message
from boardgames.lobby import tables
from boardgames.moderation import evidence, reporting
from boardgames.moderation.models import Report
from boardgames.privacy.deleting import delete_account
from tests.playing import open_table, player


def quote(speaker):
    """They speak at a table and leave it, and the chat itself is then cleared away."""
    table = open_table("teatime", seats=3)
    tables.join(table.code, speaker)
    talking.say(table.code, speaker, phrase="hello")
    talking.say(table.code, player("north"), "go away")
    reporting.file(player("north"), "abuse", table)
    tables.leave(table.code, speaker)
    Message.objects.all().delete()


def speakers():
    return [line.name for line in evidence.chat_of(Report.objects.get())]


def test_quoted_words_go_with_an_author_who_left_and_changed_name(time):
    quote(south := player("south"))
    south.username = "renamed"
    south.save()
    assert speakers() == ["south", "north"]
    delete_account(south)
    assert speakers() == ["north"]


def test_words_quoted_from_a_guest_go_with_the_account_that_they_logged_in_to(time):
    quote(guest := User.objects.create_user("passer", is_guest=True))
    guests.merge(guest, player("south"))
    delete_account(player("south"))
    assert speakers() == ["north"]
