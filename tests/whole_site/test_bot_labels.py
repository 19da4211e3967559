"""Wherever a bot account's name can be read, it is labelled."""

import re
from dataclasses import replace
from html import unescape

import pytest

from boardgames.accounts.models import User
from boardgames.lobby import challenges, following, tables
from boardgames.matches import finishing
from boardgames.matches.pace import Pace
from boardgames.moderation import evidence
from boardgames.moderation.models import Report
from boardgames.notifications.models import Notification
from games.registry import get_game
from tests.playing import bot_account, move, open_table, player, start
from tests.whole_site.routes import rows

pytestmark = pytest.mark.one_database

BOT = "south"
"""The world's rival, who is in its matches, tournaments, reviews and cases."""
SPOKEN = r'<[^>]*?\b(?:aria-label|alt|title|og:\w+" content)="([^"]*)"[^>]*>'
UNLABELLED = re.compile(rf".{{0,40}}(?<![\w/=@]){BOT}\b(?![@/]| \[bot\]| Bot\b).{{0,20}}")
NOT_OF_THE_ACCOUNT = ("{upload}", "/admin/")
"""An uploaded record's names are only text, and Django's admin shows columns as they are."""


def words_of(html):
    html = re.sub(r"<(script|style|textarea)\b.*?</\1>", "", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", re.sub(SPOKEN, r" \1 ", html))).split())


@pytest.fixture
def asker(asker):
    """With more for the bot to be seen in."""
    game, north, maker = get_game("soluna"), player("north"), player("east")
    flags = {"is_bot": True, "owner": maker, "password": "!", "email": ""}
    User.objects.named(BOT).update(**flags)
    bot = bot_account(BOT)
    # A bot has no address, and neither chats nor reports.
    bot.emailaddress_set.all().delete()
    evidence.remove_lines(bot)
    Report.objects.filter(reporter=bot).update(reporter=maker)
    following.follow(north, bot)
    challenges.decline(challenges.challenge(game, north, bot, tables.Terms()).code, bot)
    finishing.resign(move(move(start())).code, bot)
    asker.values["bots_table"] = open_table(host=BOT).code
    asker.values["to_the_bot"] = challenges.challenge(game, north, bot, tables.Terms()).code
    asker.values["live"] = start("teatime", pace=Pace(180, 2)).code
    return asker


def pages():
    """Each that the site has, and those about a player or a table once more, about the bot."""
    for row in rows():
        is_page = row.method != "POST" and "." not in row.path
        if is_page and not any(part in row.path for part in NOT_OF_THE_ACCOUNT):
            roles = [role for role in (row.insider, "administrator") if row.answers[role] == "200"]
            paths = {row.path, re.sub(r"\{(owner|player)(_id)?\}", r"{rival\2}", row.path)}
            yield from ((roles[0], replace(row, path=path), {}) for path in paths if roles)
    some = rows()[0]
    for role, path, query in [
        ("visitor", "/", {}),
        ("visitor", "/matches/{bots_table}/", {}),
        ("owner", "/matches/{challenge}/", {}),
        ("owner", "/matches/{to_the_bot}/", {}),
        ("owner", "/matches/{live}/", {}),
        ("owner", "/matches/{over}/", {}),
        ("owner", "/players/east/", {}),
        ("owner", "/games/soluna/", {"challenge": BOT}),
        ("owner", "/players/north/matches/", {"opponent": BOT}),
        ("moderator", "/moderation/", {"name": "sout"}),
        ("administrator", "/administration/", {"name": "sout"}),
    ]:
        yield role, replace(some, path=path), query


def test_no_page_or_notice_shows_a_bots_name_without_its_label(asker):
    texts = [(notice.kind, notice.text) for notice in Notification.objects.all()]
    for role, row, query in pages():
        answer = asker.ask(role, row, query=query)
        assert answer.status < 500
        if "html" in answer.content_type:
            texts.append((row.path, words_of(answer.text)))
    bare = {f"{where}: {found}" for where, text in texts for found in UNLABELLED.findall(text)}
    assert not bare, "\n".join(sorted(bare))
    assert sum(BOT in text for _, text in texts) > 30
