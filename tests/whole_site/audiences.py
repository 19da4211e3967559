"""Whom each route that takes a POST tells, by the name of its view. See test_being_told.py.

A route has either cases of `Tells`, or a sentence on why it need tell nobody.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from boardgames.lobby import tables
from boardgames.matches import finishing, starting
from boardgames.matches.models import Origin
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from games.registry import get_game
from tests.playing import fresh, legal_moves, move, open_table, player, start


@dataclass(frozen=True)
class Tells:
    """The roles, and the values in braces, are those of world.py."""

    actor: str
    post: str
    """A path, and perhaps a form after a space."""
    elsewhere: dict[str, str] = field(default_factory=dict)
    """By role: words in the call bar or the notices of one who is on another page."""
    at_the_board: dict[str, str] = field(default_factory=dict)
    """By role: words on the page of the match in the path, or else `{playing}`, while open."""
    given: Callable[[dict[str, str]], object] = lambda values: None
    """Sets the scene. A match that it returns is `{table}`."""
    after_seconds: int = 0


def _south_sits_at_a_table_for_three(values):
    table = open_table("teatime", seats=3)
    tables.join(table.code, player("south"))
    return table


def _south_offers_to_cancel(values):
    finishing.vote_to_cancel(values["playing"], player("south"), agree=True)


def _south_offers_to_cancel_among_three(values):
    match = start("teatime", seats=3)
    finishing.vote_to_cancel(match.code, player("south"), agree=True)
    return match


def _south_wins_a_rated_match(values):
    match = move(move(start(rated=True)))
    finishing.resign(match.code, player("north"))


def _north_opens_soluna(values):
    """In Soluna, unlike in `{playing}`, a move passes the turn."""
    players, terms = {0: player("north"), 1: player("south")}, starting.Terms(pace=Pace(days=2))
    match = fresh(starting.start(get_game("soluna"), players, terms, origin=Origin.TABLE, opener=0))
    values |= {"move": legal_moves(match, 0)[0], "version": version_of(match, 0)}
    return match


OWN_ACCOUNT = "It changes only the sender's own account or login."
OWN_PRACTICE = "It is one person's own practice."
QUEUE = "A place in the queue is one's own. The match that it leads to calls its players."
REFUSED = "It is refused to everyone."

AUDIENCES: dict[str, str | list[Tells]] = {
    # Tables
    "lobby:open_table": [
        Tells("owner", "/games/teatime/tables/ opponent=east", {"player": "north challenges you"}),
    ],
    "lobby:join": [
        Tells(
            "player", "/matches/{waiting}/join/", {"owner": "east · Soluna"}, {"owner": "Resign"}
        ),
        Tells("owner", "/matches/{challenge}/join/", {"rival": "Soluna against north has started"}),
    ],
    "lobby:add_bot": [
        Tells(
            "owner",
            "/matches/{table}/add-bot/ bot=1",
            {"rival": "· Tea Time"},
            {"rival": "Resign"},
            _south_sits_at_a_table_for_three,
        ),
    ],
    "lobby:leave": [
        Tells(
            "owner",
            "/matches/{table}/leave/",
            {"rival": "north cancelled it."},
            {"rival": "north cancelled it."},
            _south_sits_at_a_table_for_three,
        ),
    ],
    "lobby:decline": [
        Tells(
            "owner",
            "/matches/{challenge}/decline/",
            {"rival": "north declined to play"},
            {"rival": "north declined to play"},
        ),
    ],
    "lobby:rematch": [
        Tells(
            "owner",
            "/matches/{over}/rematch/",
            {"rival": "north offers you a rematch"},
            {"rival": "Join the rematch"},
        ),
    ],
    "lobby:seek": QUEUE,
    "lobby:leave_queue": QUEUE,
    "lobby:follow": "A player is never shown who follows them.",
    "lobby:unfollow": "A player is never shown who follows them.",
    "lobby:block": [
        # Never of the block itself.
        Tells("owner", "/players/south/block/", {"rival": "A player is no longer available."}),
    ],
    "lobby:unblock": "That would give the block away.",
    # Matches
    "matches:move": [
        Tells(
            "owner",
            "/matches/{table}/move/ move={move}&version={version}",
            {"rival": "It is your turn in Soluna against north."},
            {"rival": "Your turn."},
            _north_opens_soluna,
            after_seconds=70,
        ),
    ],
    "matches:resign": [
        Tells(
            "owner",
            "/matches/{playing}/resign/",
            {"rival": "You won The Yellow House"},
            {"rival": "north resigned."},
        ),
    ],
    "matches:cancel": [
        Tells(
            "owner",
            "/matches/{playing}/cancel/",
            {"rival": "north offered to cancel."},
            {"rival": "north offers to cancel."},
        ),
        Tells(
            "owner",
            "/matches/{playing}/cancel/ decline=1",
            {"rival": "north declined to cancel."},
            {"rival": "north declined to cancel."},
            _south_offers_to_cancel,
        ),
        Tells(
            "owner",
            "/matches/{playing}/cancel/",
            {"rival": "The Yellow House against north ended with no result."},
            {"rival": "The players agreed to cancel"},
            _south_offers_to_cancel,
        ),
        Tells(
            "owner",
            "/matches/{table}/cancel/",
            {"rival": "north agreed to cancel.", "player": "north agreed to cancel."},
            {
                "rival": "north agreed to cancel. Waiting for east.",
                "player": "north, south offer to cancel.",
            },
            _south_offers_to_cancel_among_three,
        ),
    ],
    "matches:give_time": [
        Tells(
            "owner",
            "/matches/{playing}/give-time/",
            {"rival": "north gave you 1 more day."},
            {"rival": "north gave you 1 more day."},
        ),
    ],
    "matches:holiday": [
        Tells("owner", "/accounts/holiday/ days=3", at_the_board={"rival": "north is on holiday"}),
    ],
    "chat:chat": [
        Tells(
            "rival",
            "/matches/{table}/chat/ text=Tea at five",
            {"owner": "south wrote in your chat at Tea Time."},
            {"owner": "Tea at five"},
            _south_sits_at_a_table_for_three,
        ),
    ],
    "chat:off": [
        Tells(
            "owner", "/matches/{playing}/chat/off/", {}, {"rival": "north has switched chat off"}
        ),
    ],
    "chat:on": "The note that their chat is off goes from the others' panels.",
    "bots:hint": OWN_PRACTICE,
    "bots:take_back": OWN_PRACTICE,
    "bots:try_again": OWN_PRACTICE,
    "learning:lesson": OWN_PRACTICE,
    "puzzles:puzzle": OWN_PRACTICE,
    "puzzles:mistake": OWN_PRACTICE,
    "reviews:moment": OWN_PRACTICE,
    "replays:upload": "An upload is seen only by those who are sent its link.",
    # Tournaments. Each change also reaches the tournament's own open pages.
    "tournaments:index": "Nobody is in it yet.",
    **dict.fromkeys(
        [f"tournaments:{name}" for name in ("join", "withdraw", "entrants", "preview", "swap")],
        "It shows on the tournament's page. Each player is called when their table starts.",
    ),
    "tournaments:chat": "It shows in the tournament's chat. A crowd's talk rings no bell.",
    "tournaments:edit": [
        Tells("owner", "/tournaments/{event}/edit/ name=Cup", {"rival": "the terms of Cup"}),
    ],
    "tournaments:start": [
        Tells("owner", "/tournaments/{event}/start/", {"rival": "on a real board, at table 1"}),
    ],
    "tournaments:invite": [
        Tells("owner", "/tournaments/{event}/invite/ player=east", {"player": "You are invited"}),
    ],
    "tournaments:again": [
        Tells("owner", "/tournaments/{running}/again/", {"rival": "You are invited"}),
    ],
    "tournaments:remove": [
        Tells(
            "owner",
            "/tournaments/{event}/remove/ entrant={rivals_entry}",
            {"rival": "You were removed"},
        ),
    ],
    "tournaments:board": [
        Tells(
            "owner",
            "/tournaments/{running}/board/ round=1&table=1&real=off",
            {"rival": "Tea Time against north has started"},
        ),
    ],
    "tournaments:report": [
        Tells(
            "owner",
            "/tournaments/{running}/report/ round=1&table=1&places=1,2",
            {"rival": "Confirm the result"},
        ),
    ],
    "tournaments:result": [
        Tells(
            "owner",
            "/tournaments/{running}/result/ round=1&table=1&places=1,2",
            {"rival": "The organiser entered your result"},
        ),
    ],
    "tournaments:end": [Tells("owner", "/tournaments/{running}/end/", {"rival": "is over."})],
    "tournaments:cancel": [
        Tells("owner", "/tournaments/{event}/cancel/", {"rival": "was cancelled."}),
    ],
    # Moderation
    "moderation:report": [
        # Never the player who is reported.
        Tells(
            "owner", "/report/?player=east category=spam", {"moderator": "A new case is waiting"}
        ),
    ],
    "moderation:appeal": [
        Tells(
            "owner",
            "/standing/{warning}/appeal/ text=Why",
            {"moderator": "A new appeal is waiting"},
        ),
    ],
    "moderation:annul_since": [
        Tells(
            "moderator",
            "/moderation/players/{rival_id}/annul-since/ since=2020-01-01&reason=No",
            {"owner": "annulled your match of Soluna against south"},
            given=_south_wins_a_rated_match,
        ),
    ],
    "moderation:claim": "Staff see it on the case.",
    "moderation:close": [
        Tells(
            "moderator",
            "/moderation/players/{rival_id}/close/?read={report} reason=No",
            {"owner": "A moderator has looked at your report"},
        ),
    ],
    "moderation:sanction": [
        Tells(
            "moderator",
            "/moderation/players/{rival_id}/mute/ hours=1&reason=Too loud",
            {"rival": "Too loud"},
        ),
        Tells(
            "moderator",
            "/moderation/players/{rival_id}/ban/ hours=1&reason=No",
            {"owner": "The Yellow House against south"},
        ),
        Tells(
            "moderator",
            "/moderation/players/{rival_id}/stop/?match={playing} reason=No",
            {"owner": "The Yellow House against south ended with no result."},
        ),
    ],
    "moderation:undo": [
        Tells(
            "moderator",
            "/moderation/sanctions/{warning}/undo/ reason=Sorry",
            {"owner": "A moderator has undone a decision"},
        ),
    ],
    "moderation:answer": [
        Tells(
            "moderator",
            "/moderation/appeals/{appeal}/ verdict=grant&reason=Yes",
            {"owner": "Your appeal was granted."},
        ),
    ],
    # Administration
    "administration:settings": [
        Tells(
            "administrator",
            "/administration/settings/ name=Club&registration=open&games_off=soluna",
            {"owner": "Soluna is switched off", "rival": "Soluna is switched off"},
        ),
    ],
    "administration:invitations": "The administrator sends the link on.",
    "administration:revoke": "Nobody knows who holds the link. It says that it was withdrawn.",
    "admin:matches_match_changelist": [
        Tells(
            "administrator",
            "/admin/matches/match/ action=end_matches&index=0&_selected_action={playing_id}",
            dict.fromkeys(["owner", "rival"], "ended with no result."),
        ),
    ],
    "administration:player": [
        Tells(
            "administrator",
            "/administration/players/east/ action=appoint",
            {"player": "You are now a moderator."},
        ),
        Tells(
            "administrator",
            "/administration/players/north/ action=reset-link",
            {"owner": "made a link that sets a new password"},
        ),
        Tells(
            "administrator",
            "/administration/players/north/ action=reset-two-factor",
            {"owner": "turned off your two-factor login"},
        ),
    ],
    "admin:accounts_user_change": [
        Tells(
            "administrator",
            "/admin/accounts/user/{owner_id}/change/ username=other&is_active=on",
            {"owner": "changed your name from north to other"},
        ),
    ],
    "club:write_news": [
        Tells(
            "administrator",
            "/administration/news/ title=Hall&text=Friday&notify=on",
            {"player": "News: Hall"},
        ),
    ],
    **dict.fromkeys(
        ["club:edit_news", "club:delete_news"], "The administrator chooses whether to notify."
    ),
    "club:chat": "It is for whoever has the chat open, and would ring every member's bell.",
    "matches:reveal": "Its match has one login.",
    "operations:first_administrator": "It makes a new account, on a site that has no staff.",
    "api:move": "It is refused without a token. With one it is `matches:move`.",
    "admin:accounts_user_delete": REFUSED,
    "admin:matches_match_change": REFUSED,
    # Accounts
    "privacy:delete_bot": [
        Tells(
            "owner",
            "/accounts/bots/{own_bot}/delete/",
            {"rival": "Soluna against deleted"},
            given=lambda values: move(move(start(names=("north-bot", "south")))),
        ),
    ],
    "privacy:delete": [
        Tells(
            "rival",
            "/privacy/delete/ password={password}",
            {"owner": "The Yellow House against deleted"},
        ),
    ],
    **dict.fromkeys(
        [
            *("account_signup", "account_login", "account_logout", "account_reauthenticate"),
            *("account_email", "account_confirm_email", "account_change_password"),
            *("account_reset_password", "accounts:come_back", "accounts:log_out_everywhere"),
            *("accounts:preferences", "admin:logout", "privacy:download"),
            *("mfa_reauthenticate", "mfa_activate_totp", "mfa_deactivate_totp"),
            *("club:hide_last_seen", "club:show_last_seen", "club:dismiss_news"),
            *("notifications:push_on", "notifications:push_off", "notifications:push_topics"),
            *("notifications:switch_mail", "notifications:unsubscribe"),
            *("tokens:tokens", "tokens:revoke", "tokens:bots", "tokens:replace_token"),
        ],
        OWN_ACCOUNT,
    ),
}
