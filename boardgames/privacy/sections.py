"""What a download holds. Columns are named one by one, so that a new secret never slips in."""

from dataclasses import dataclass, field
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.db.models import F, Model, Q, QuerySet

from boardgames.accounts.models import Block, FormerName, Merge, User
from boardgames.administration.models import Admission
from boardgames.analysis.models import Look
from boardgames.audit import models as audit
from boardgames.bots.models import EvenResult
from boardgames.chat.models import Delivery, Message
from boardgames.club.models import Dismissal, LastSeen
from boardgames.history import models as history
from boardgames.insights.models import CatchUp, Summary
from boardgames.lobby.models import Decline, Follow, Seek
from boardgames.matches.models import Holiday, Match, Presence, Seat
from boardgames.moderation.models import Appeal, Case, Report, Sanction
from boardgames.notifications.models import Device, Notification, Reader
from boardgames.puzzles.models import Attempt, SolvedDay, SolverRating
from boardgames.ratings.models import Change, Rating
from boardgames.reviews.models import Judgement
from boardgames.tokens.models import Token
from boardgames.tournaments.models import Act, Entrant, Tournament


@dataclass(frozen=True)
class Section:
    model: type[Model]
    owner: str
    """The path from the model to the player."""
    columns: str
    """Separated by spaces. `label=path` gives one another name."""
    only: Q = field(default_factory=Q)

    @property
    def paths(self) -> dict[str, str]:
        return {word.split("=")[0]: word.split("=")[-1] for word in self.columns.split()}

    def rows(self, player: User) -> QuerySet[Any]:
        return self.model._base_manager.filter(self.only, **{self.owner: player})


ACCOUNT = (
    *("username", "email", "date_joined", "last_login", "is_guest", "is_bot", "is_active"),
    *("is_moderator", "is_staff", "is_superuser", "must_rename", "has_unseen_sanction"),
    *("muted_until", "barred_until", "banned_until", "unpaired_until"),
    *("chat_off", "theme", "sound", "confirm_moves", "language", "time_zone"),
)
MATCH = "match=match__code"
_SEAT = (
    f"{MATCH} game=match__slug status=match__status seat=number score rank result "
    "walked_away shown rating rating_change ended_at"
)
_ENTRANT = "tournament=tournament__code name=tournament__name state seed place joined_at"
_SANCTION = f"kind reason quote {MATCH} created_at until seen_at undone_at undo_reason"
_APPEAL = "text created_at decided_at granted answer"

SECTIONS = {
    "former_names": Section(FormerName, "player", "name"),
    "email_addresses": Section(EmailAddress, "user", "email verified primary"),
    "two_factor": Section(Authenticator, "user", "type created_at last_used_at"),
    "tokens": Section(Token, "player", "name read_only created_at last_used_at"),
    "bots": Section(
        User, "owner", "username date_joined is_active must_rename barred_until banned_until"
    ),
    "bots_tokens": Section(Token, "player__owner", "bot=player__username created_at last_used_at"),
    "bots_seats": Section(Seat, "user__owner", f"bot=user__username {_SEAT}"),
    "bots_tournaments": Section(Entrant, "user__owner", f"bot=user__username {_ENTRANT}"),
    "bots_sanctions": Section(Sanction, "player__owner", f"bot=player__username {_SANCTION}"),
    "bots_appeals": Section(
        Appeal, "sanction__player__owner", f"bot=sanction__player__username {_APPEAL}"
    ),
    "mail_settings": Section(Reader, "user", "wants_mail language time_zone origin"),
    "push_choices": Section(Reader, "user", "topics_off"),
    "push_devices": Section(Device, "user", "created_at delivered_at error"),
    "groups": Section(User.groups.through, "user", "name=group__name"),
    "permissions": Section(User.user_permissions.through, "user", "name=permission__codename"),
    "follows": Section(Follow, "follower", "player=followed__username"),
    "blocks": Section(Block, "blocker", "player=blocked__username created_at"),
    "visits": Section(Presence, "user", "place until"),
    "last_seen": Section(LastSeen, "user", "at hidden"),
    "came_by_invitation": Section(Admission, "player", "number=invitation"),
    "news_dismissed": Section(Dismissal, "user", "title=news__title"),
    "queue": Section(Seek, "user", "game=slug pace=pace_text rated rating since"),
    "tables_opened": Section(Match, "host", "match=code game=slug status listed created_at"),
    "invitations": Section(Match.invited.through, "user", MATCH),
    "invitations_declined": Section(Decline, "player", f"{MATCH} at"),
    "seats": Section(Seat, "user", _SEAT),
    "names_on_one_device": Section(
        Seat, "match__host", f"{MATCH} seat=number name=given_name", ~Q(given_name="")
    ),
    "holidays": Section(Holiday, "user", "starts_at ends_at"),
    "ratings": Section(Rating, "user", "game=slug points mu sigma matches played_at"),
    "rating_changes": Section(
        Change, "rating__user", "match=seat__match__code points_after at annulled"
    ),
    "even_bot": Section(EvenResult, "user", f"{MATCH} game=slug played share next=level ended_at"),
    "reviewed_moves": Section(
        Judgement,
        "review__match__seats__user",
        "match=review__match__code event exact before after better",
        Q(review__match__seats__number=F("seat")),
    ),
    "insights": Section(
        Summary,
        "seat__user",
        "match=seat__match__code decisions mistakes winning kept losing stolen thirds",
    ),
    "insights_asked_for": Section(CatchUp, "user", "game=slug asked_at"),
    "tournaments_entered": Section(Entrant, "user", _ENTRANT),
    "tournaments_organised": Section(
        Tournament,
        "organiser",
        "tournament=code name games=slugs format status starts_at created_at",
    ),
    "actions_as_organiser": Section(Act, "actor", "tournament=tournament__code action=deed at"),
    "puzzles": Section(
        Attempt,
        "user",
        "puzzle begun_at line misses shown finished_on first_try rating_after rating_change "
        "due_at returns returns_passed",
    ),
    "puzzle_ratings": Section(SolverRating, "user", "game=slug mu sigma tries tried_at"),
    "puzzle_days": Section(SolvedDay, "user", "day"),
    "own_matches_analysed": Section(Look, "user", f"{MATCH} event to_move at"),
    "chat": Section(Message, "author", f"{MATCH} room text phrase created_at hidden"),
    "notices": Section(
        Notification, "user", f"kind {MATCH} created_at read_at mailed_at pushed_at"
    ),
    "reports_made": Section(
        Report, "reporter", f"about=case__player__username category comment {MATCH} created_at"
    ),
    # The time of a report, or an open case, would tell who made it.
    "closed_cases": Section(Case, "player", "closed_at upheld", Q(closed_at__isnull=False)),
    "sanctions": Section(Sanction, "player", _SANCTION),
    "appeals": Section(Appeal, "sanction__player", _APPEAL),
    "actions_as_staff": Section(audit.Entry, "actor", "action at"),
    "actions_in_the_admin": Section(LogEntry, "user", "at=action_time"),
}

LEFT_OUT = {
    (Merge, "guest"): "It lasts for seconds.",
    (Merge, "account"): "It lasts for seconds.",
    (Block, "blocked"): "Another player's choice.",
    (Follow, "followed"): "Another player's choice.",
    (Decline, "host"): "Another player's choice.",
    (Delivery, "reader"): "About another player's message, and it would show a block.",
    (Notification, "sender"): "Another player's notice.",
    (history.Entry, "user"): "Repeats the seats.",
    (history.Tally, "user"): "The sum of the seats.",
    (Case, "claimed_by"): "About another player.",
    (Sanction, "moderator"): "About another player.",
    (audit.Entry, "player"): "Staff's notes. What came of them is in the sanctions.",
}
