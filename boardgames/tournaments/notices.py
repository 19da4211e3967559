"""What entrants are told by the bell, the reminder before the start included.

An online table's match tells its own people. A bot reads no notice, so its owner is told.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from django.db.models import CharField, Exists, OuterRef, Q, Value
from django.db.models.functions import Concat
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from boardgames.accounts.models import User
from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification, Topic
from boardgames.notifications.notifying import notify_all
from boardgames.tournaments.models import UNFINISHED, Bots, Entrant, State, Status, Tournament

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _code(notice: Notification) -> str:
    """A notice about a bot has the key `code.id`, as an owner may have several there."""
    return notice.key.partition(".")[0]


def _tournament(notice: Notification) -> Tournament:
    """Read each time, so that a name that was mended is mended here too."""
    return Tournament.objects.get(code=_code(notice))


def _path(notice: Notification) -> str:
    return reverse("tournaments:tournament", args=[_code(notice)])


def _saying(sentence: "StrOrPromise") -> Callable[[Notification], str]:
    return lambda notice: sentence % {"name": _tournament(notice).name, **notice.params}


def _with_the_bots(sentence: "StrOrPromise") -> Callable[[Notification], str]:
    """For a notice on which someone decides whether to play."""

    def words(notice: Notification) -> str:
        tournament = _tournament(notice)
        said = sentence % {"name": tournament.name}
        if tournament.bots == Bots.ONLY:
            return " ".join([said, _("It is for bots alone.")])
        return " ".join([said, _("It admits bots.")]) if tournament.admits_bots else said

    return words


def _calling(headline: "StrOrPromise") -> Callable[[Notification], tuple[str, str]]:
    return lambda notice: (str(headline), _tournament(notice).name)


def _while(state: State, statuses: Iterable[str] = UNFINISHED, *, or_a_bot: bool = False) -> Q:
    theirs = Q(user=OuterRef("user"))
    if or_a_bot:
        theirs |= Q(user__owner=OuterRef("user"))
    own = Entrant.objects.filter(theirs, tournament__code=OuterRef("key"))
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
        _with_the_bots(gettext_lazy("You are invited to the tournament %(name)s.")),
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
        _while(State.PRESENT, ["open"], or_a_bot=True),
        _path,
        call=_calling(gettext_lazy("Your tournament starts soon")),
        topic=Topic.ROUND,
    )
)
EDITED = register(
    Kind(
        "tournament-edited",
        _with_the_bots(gettext_lazy("The organiser changed the terms of %(name)s.")),
        _while(State.PRESENT, or_a_bot=True),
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
KNOCKED_OUT = register(
    Kind(
        "tournament-knocked-out",
        _saying(gettext_lazy("You missed your match in %(name)s, so you are out.")),
        _while(State.ABSENT, Status.values),
        _path,
    )
)
OFFLINE = Kind("tournament-offline", str, topic=Topic.ROUND)
"""Only ever of a bot, so only its owner's form is registered."""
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
DROPPED = register(
    Kind(
        "tournament-dropped",
        _saying(gettext_lazy("%(name)s is now for bots alone, so you were withdrawn.")),
        _while(State.WITHDRAWN),
        _path,
    )
)
THINNED = register(
    Kind(
        "tournament-thinned",
        _saying(gettext_lazy("Withdrawn from %(name)s by its new terms: %(count)s.")),
        path=_path,
        mailed=False,
        call=_calling(gettext_lazy("Some entrants no longer fit the terms")),
    )
)


def _to_the_owner(
    kind: Kind,
    sentence: "StrOrPromise",
    state: State | None = None,
    statuses: Iterable[str] = UNFINISHED,
) -> Kind:
    """The same news, of one of the reader's bots. It holds while that bot is in `state`."""

    def words(notice: Notification) -> str:
        entrants = Entrant.objects.select_related("user", "tournament")
        own = entrants.get(tournament__code=_code(notice), user=int(notice.key.split(".")[1]))
        named = {"name": own.tournament.name, "bot": own.name, "place": own.place}
        return sentence % {**named, **notice.params}

    holds = Q()
    if state:
        key = Concat("tournament__code", Value("."), "user", output_field=CharField())
        theirs = Entrant.objects.filter(user__owner=OuterRef("user"), state=state)
        entries = theirs.filter(tournament__status__in=statuses).alias(about=key)
        holds = Q(Exists(entries.filter(about=OuterRef("key"))))
    return register(Kind(f"{kind.code}-bot", words, holds, _path, kind.mailed, topic=kind.topic))


_OF_A_BOT = {
    kind.code: _to_the_owner(kind, sentence, state)
    for kind, sentence, state in (
        (INVITED, gettext_lazy("Your bot %(bot)s is invited to %(name)s."), State.INVITED),
        (
            SAT_OUT,
            gettext_lazy("Your bot %(bot)s missed a match in %(name)s, and sits out."),
            State.ABSENT,
        ),
        (
            OFFLINE,
            gettext_lazy("Your bot %(bot)s was offline when its match in %(name)s began."),
            State.PRESENT,
        ),
        (
            SETTLED,
            gettext_lazy(
                "The organiser entered the result of your bot %(bot)s in round %(round)s of "
                "%(name)s."
            ),
            None,
        ),
        (REMOVED, gettext_lazy("Your bot %(bot)s was removed from %(name)s."), None),
        (OVER, gettext_lazy("%(name)s is over. Place of your bot %(bot)s: %(place)s."), None),
        (
            DROPPED,
            gettext_lazy("Your bot %(bot)s no longer fits the terms of %(name)s, so it is out."),
            State.WITHDRAWN,
        ),
    )
}
"""Any other kind goes to the owner as it is."""
_OF_A_BOT[KNOCKED_OUT.code] = _to_the_owner(
    KNOCKED_OUT,
    gettext_lazy("Your bot %(bot)s did not play its match in %(name)s, and is out."),
    State.ABSENT,
    Status.values,
)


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
    players = User.objects.filter(pk__in=keys, is_active=True)
    for ids, worded, key in _addressed(tournament, players, kind, but):
        Notification.objects.filter(user__in=ids, kind=worded.code, key=key).delete()
        notify_all(ids, worded, key, params)


def take_back(tournament: Tournament, bot: Entrant, kind: Kind) -> None:
    """For one that would otherwise hold again when the bot returns."""
    about = f"{tournament.code}.{bot.user_id}"
    Notification.objects.filter(
        user=bot.owner_id, kind=_OF_A_BOT[kind.code].code, key=about
    ).delete()


def _addressed(
    tournament: Tournament, players: Iterable[User], kind: Kind, but: User | None
) -> Iterator[tuple[list[int], Kind, str]]:
    """The readers, the kind and the key of each notice by which these players are told."""
    readers = set()
    for player in players:
        reader = player.owner_id or player.pk
        if but and reader == but.pk:
            continue
        if player.is_bot and kind.code in _OF_A_BOT:
            yield [reader], _OF_A_BOT[kind.code], f"{tournament.code}.{player.pk}"
        else:
            readers.add(reader)
    yield sorted(readers), kind, tournament.code


def tell_of_invitation(tournament: Tournament, host: User, players: Iterable[User]) -> None:
    """To those whom `entering.invitable` has passed."""
    for ids, worded, key in _addressed(tournament, players, INVITED, host):
        notify_all(ids, worded, key, {}, sender_id=host.pk)
