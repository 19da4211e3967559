"""What deleting an account does to each relation that leads to its player."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.db.models import Model

from boardgames.accounts.models import Block, FormerName, Merge, User
from boardgames.administration.models import Admission
from boardgames.analysis.models import Look
from boardgames.audit import models as audit
from boardgames.bots.models import EvenResult
from boardgames.chat.models import Delivery, Message
from boardgames.club.models import Dismissal, LastSeen
from boardgames.history import models as history
from boardgames.insights.models import CatchUp
from boardgames.lobby.models import Decline, Follow, Seek
from boardgames.matches.models import Holiday, Match, Presence, Seat
from boardgames.moderation.models import Case, Report, Sanction
from boardgames.notifications.models import Device, Notification, Reader
from boardgames.puzzles.models import Attempt, SolvedDay, SolverRating
from boardgames.ratings.models import Rating
from boardgames.tokens.models import Token
from boardgames.tournaments.models import Act, Entrant, Tournament

Relation = tuple[type[Model], str]

DELETED: list[Relation] = [
    (EmailAddress, "user"),
    (Authenticator, "user"),
    (User.groups.through, "user"),
    (User.user_permissions.through, "user"),
    (Token, "player"),
    (FormerName, "player"),
    (Merge, "guest"),
    (Merge, "account"),
    (Block, "blocker"),
    (Block, "blocked"),
    (Follow, "follower"),
    (Follow, "followed"),
    (Decline, "player"),
    (Decline, "host"),
    (Seek, "user"),
    (Presence, "user"),
    (LastSeen, "user"),
    (Dismissal, "user"),
    (Holiday, "user"),
    (Admission, "player"),
    (Notification, "user"),
    (Notification, "sender"),
    (Reader, "user"),
    (Device, "user"),
    (history.Entry, "user"),
    (history.Tally, "user"),
    (CatchUp, "user"),
    (EvenResult, "user"),
    (Attempt, "user"),
    (SolvedDay, "user"),
    (SolverRating, "user"),
    (Look, "user"),
    (Message, "author"),
    (Delivery, "reader"),
    (Case, "player"),
    (Sanction, "player"),
]

CLEARED: dict[Relation, dict[str, object]] = {
    (Report, "reporter"): {"reporter": None, "comment": ""},
    (Case, "claimed_by"): {"claimed_by": None, "claimed_until": None},
}

KEPT: dict[Relation, str] = {
    (User, "owner"): "Each bot is deleted first, as an account of its own, and then has no owner.",
    (Match, "host"): "The opponents' history.",
    (Match.invited.through, "user"): "The opponents' history.",
    (Seat, "user"): "The opponents' history.",
    (Rating, "user"): "Annulling a match takes back the changes of all its players.",
    (Entrant, "user"): "The other entrants' standings.",
    (Tournament, "organiser"): "Its entrants' history.",
    (Act, "actor"): "It explains a tournament's standings.",
    (Sanction, "moderator"): "Another player's record.",
    (audit.Entry, "actor"): "The log only grows.",
    (audit.Entry, "player"): "The log only grows. `copies` takes the name out.",
    (LogEntry, "user"): "The log only grows.",
}
