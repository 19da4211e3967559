"""What entrants are told by the bell, the reminder before the start included.

An online table needs no notice from here: its match tells its own players.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from boardgames.accounts.models import User
from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification, Topic
from boardgames.notifications.notifying import notify_all
from boardgames.tournaments.models import UNFINISHED, Entrant, State, Tournament

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _tournament(notice: Notification) -> Tournament:
    """Read each time, so that a name that was mended is mended here too."""
    return Tournament.objects.get(code=notice.key)


def _path(notice: Notification) -> str:
    return reverse("tournaments:tournament", args=[notice.key])


def _saying(sentence: "StrOrPromise") -> Callable[[Notification], str]:
    return lambda notice: sentence % {"name": _tournament(notice).name, **notice.params}


def _calling(headline: "StrOrPromise") -> Callable[[Notification], tuple[str, str]]:
    return lambda notice: (str(headline), _tournament(notice).name)


def _while(state: State, statuses: Iterable[str] = UNFINISHED) -> Q:
    own = Entrant.objects.filter(user=OuterRef("user"), tournament__code=OuterRef("key"))
    return Q(Exists(own.filter(state=state, tournament__status__in=statuses)))


def _reminder(notice: Notification) -> str:
    tournament = _tournament(notice)
    local = timezone.localtime(tournament.starts_at)
    words = {"name": tournament.name, "time": f"{formats.time_format(local)} {local.tzname()}"}
    return _("%(name)s starts at %(time)s.") % words


def _over(notice: Notification) -> str:
    tournament = _tournament(notice)
    own = tournament.entrants.filter(user=notice.user_id).first()
    if own is None or own.place is None:
        return _("%(name)s is over.") % {"name": tournament.name}
    words = _("%(name)s is over. Your place: %(place)s.")
    return words % {"name": tournament.name, "place": own.place}


INVITED = register(
    Kind(
        "tournament-invited",
        _saying(gettext_lazy("You are invited to the tournament %(name)s.")),
        _while(State.INVITED),
        _path,
        call=_calling(gettext_lazy("You are invited to a tournament")),
        topic=Topic.CHALLENGE,
    )
)
REMINDER = register(
    Kind(
        "tournament-reminder",
        _reminder,
        _while(State.PRESENT, ["open"]),
        _path,
        call=_calling(gettext_lazy("Your tournament starts soon")),
        topic=Topic.ROUND,
    )
)
EDITED = register(
    Kind(
        "tournament-edited",
        _saying(gettext_lazy("The organiser changed the terms of %(name)s.")),
        _while(State.PRESENT),
        _path,
    )
)
SEATED = register(
    Kind(
        "tournament-seated",
        _saying(
            gettext_lazy("%(name)s, round %(round)s: you play on a real board, at table %(table)s.")
        ),
        _while(State.PRESENT),
        _path,
        topic=Topic.ROUND,
    )
)
SAT_OUT = register(
    Kind(
        "tournament-sat-out",
        _saying(gettext_lazy("You missed a match in %(name)s, and sit out until you come back.")),
        _while(State.ABSENT),
        _path,
        call=_calling(gettext_lazy("You are sitting out")),
    )
)
SETTLED = register(
    Kind(
        "tournament-settled",
        _saying(gettext_lazy("The organiser entered your result in round %(round)s of %(name)s.")),
        path=_path,
        mailed=False,
    )
)
UNDONE = register(
    Kind(
        "tournament-undone",
        _saying(
            gettext_lazy(
                "Round %(round)s of %(name)s was paired again, and not all of your changes could "
                "be kept."
            )
        ),
        path=_path,
        mailed=False,
        call=_calling(gettext_lazy("The seats have changed")),
    )
)
REMOVED = register(
    Kind("tournament-removed", _saying(gettext_lazy("You were removed from %(name)s.")), path=_path)
)
CANCELLED = register(
    Kind("tournament-cancelled", _saying(gettext_lazy("%(name)s was cancelled.")), path=_path)
)
OVER = register(Kind("tournament-over", _over, path=_path))


def tell(
    tournament: Tournament,
    entrants: Iterable[Entrant],
    kind: Kind,
    *,
    but: User | None = None,
    organiser_too: bool = False,
    **params: int,
) -> None:
    """Each notice takes the place of the last of its kind, so that none pile up."""
    keys = [entrant.user_id for entrant in entrants if entrant.user_id]
    keys += [tournament.organiser_id] if organiser_too else []
    readers = User.objects.filter(pk__in=keys, is_active=True).exclude(pk=but.pk if but else 0)
    ids = list(readers.values_list("pk", flat=True))
    Notification.objects.filter(user__in=ids, kind=kind.code, key=tournament.code).delete()
    notify_all(ids, kind, tournament.code, params)


def tell_of_invitation(tournament: Tournament, host: User, players: Iterable[User]) -> None:
    """To those whom `entering.invitable` has passed."""
    ids = [player.pk for player in players if player != host]
    notify_all(ids, INVITED, tournament.code, {}, sender_id=host.pk)
