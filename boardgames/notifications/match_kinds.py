"""The notices about matches: what each says, and for how long it is true."""

from datetime import UTC, datetime

from django.db.models import Exists, F, OuterRef, Q
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from boardgames.matches.models import Event, Match, Origin, Seat, Status
from boardgames.matches.outcome import Result
from boardgames.matches.pages import news
from boardgames.matches.remarks import Remark
from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification, Topic
from games.conclusion_wording import caveat, ending, place
from games.registry import get_game

_moved_since = Event.objects.filter(
    match=OuterRef("match"),
    number__gt=OuterRef("event_count"),
    match__seats__user=OuterRef("user"),
    match__seats__number=F("seat"),
)
_seated = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
_invited = Match.objects.filter(pk=OuterRef("match"), invited=OuterRef("user"))

YET_TO_MOVE = Q(~Exists(_moved_since), match__status=Status.PLAYING)
NO_TIME_GIVEN = Q(match__flag_at__lte=F("flag_at"))
UNANSWERED = Q(Exists(_invited), ~Exists(_seated), match__status=Status.WAITING)


def _names(notice: Notification) -> dict[str, str]:
    """Read from the match, so that a renamed or deleted player's old name is kept nowhere."""
    assert notice.match is not None
    others = [str(seat) for seat in notice.match.seated if seat.user_id != notice.user_id]
    return {"game": str(notice.match.game.title), "opponents": ", ".join(others)}


def _turn(notice: Notification) -> str:
    return _("It is your turn in %(game)s against %(opponents)s.") % _names(notice)


def _deadline(notice: Notification) -> str:
    moment = timezone.localtime(datetime.fromtimestamp(notice.params["at"], UTC))
    time = f"{formats.date_format(moment, 'DATETIME_FORMAT')} ({moment.tzname()})"
    words = _("Your time in %(game)s against %(opponents)s runs out on %(time)s.")
    return words % {**_names(notice), "time": time}


def _challenge(notice: Notification) -> str:
    match = notice.match
    assert match is not None
    if match.origin == Origin.REMATCH:
        words = _("%(name)s offers you a rematch of %(game)s (%(pace)s).")
    else:
        words = _("%(name)s challenges you to %(game)s (%(pace)s).")
    words %= {"name": match.host, "game": match.game.title, "pace": match.pace.label}
    return f"{words} {news.stakes_and_audience(match)} {news.of_its_position(match)}".strip()


def _challenge_call(notice: Notification) -> tuple[str, str]:
    match = notice.match
    assert match is not None
    headline = (
        _("Rematch offered") if match.origin == Origin.REMATCH else _("New challenge for you")
    )
    stakes = _("Rated") if match.rated else _("Casual")
    if match.start_position:
        stakes = _("From a set position")
    return headline, f"{match.host} · {match.pace.label} · {stakes} · {match.game.title}"


def _started(notice: Notification) -> str:
    return _("Your match of %(game)s against %(opponents)s has started.") % _names(notice)


def _started_topic(notice: Notification) -> str:
    return Topic.ROUND if notice.match and notice.match.origin == Origin.TOURNAMENT else Topic.TURN


def _declined(notice: Notification) -> str:
    assert notice.match is not None
    words = _("%(name)s declined to play %(game)s.")
    return words % {"name": notice.sender, "game": notice.match.game.title}


def _declined_call(notice: Notification) -> tuple[str, str]:
    return _("Your invitation was declined"), _declined(notice)


def _closed(notice: Notification) -> str:
    match = notice.match
    assert match is not None
    if match.origin == Origin.CHALLENGE:
        words = _("The challenge to %(game)s has closed.")
    elif match.origin == Origin.REMATCH:
        words = _("The offer of a rematch of %(game)s has closed.")
    else:
        words = _("Your table for %(game)s has closed.")
    return f"{words % {'game': match.game.title}} {news.why_closed(match)}"


def _closed_call(notice: Notification) -> tuple[str, str]:
    assert notice.match is not None
    return _("The table has closed"), news.why_closed(notice.match)


def _unseated(notice: Notification) -> str:
    assert notice.match is not None
    words = _("Your seat at a table for %(game)s is no longer available.")
    return words % {"game": notice.match.game.title}


def _unseated_call(notice: Notification) -> tuple[str, str]:
    return _("You are no longer waiting"), _unseated(notice)


def _queue_closed(notice: Notification) -> str:
    words = _("%(game)s was switched off, so your search for an opponent has ended.")
    return words % {"game": get_game(notice.params["slug"]).title}


def _queue_closed_call(notice: Notification) -> tuple[str, str]:
    return _("You are no longer waiting"), _queue_closed(notice)


def _remark(notice: Notification) -> str:
    match = notice.match
    assert match is not None
    own = next((seat.number for seat in match.seated if seat.user_id == notice.user_id), None)
    names = [str(seat) for seat in match.seated]
    words = news.remark_in_words(Remark(**notice.params), names, own)
    return _("%(label)s: %(value)s") % {"label": match.game.title, "value": words}


def _table_left(notice: Notification) -> str:
    assert notice.match is not None
    words = _("You stopped waiting to play %(game)s, as another live match of yours started.")
    return words % {"game": notice.match.game.title}


def _result(notice: Notification) -> str:
    match = notice.match
    assert match is not None
    outcome = match.outcome
    seat = next((seat.number for seat in match.seated if seat.user_id == notice.user_id), None)
    if outcome and seat is not None and seat not in outcome.winners and place(outcome, seat):
        names = [str(each) for each in match.seated]
        over = _("Your match of %(game)s against %(opponents)s is over.") % _names(notice)
        said = [over, ending(outcome, names), place(outcome, seat) + ".", caveat(outcome)]
        return " ".join(filter(None, said))
    words: dict[str, str] = {
        Result.WIN: _("You won %(game)s against %(opponents)s."),
        Result.SHARED: _("You shared the win in %(game)s against %(opponents)s."),
        Result.LOSS: _("You lost %(game)s against %(opponents)s."),
        Result.NONE: _("Your match of %(game)s against %(opponents)s ended with no result."),
    }
    walkover = news.walkover(outcome, in_tournament=match.origin == Origin.TOURNAMENT)
    return " ".join(filter(None, [words[notice.params["result"]] % _names(notice), walkover]))


def _annulled(notice: Notification) -> str:
    words = _("The site’s staff annulled your match of %(game)s against %(opponents)s.")
    return words % _names(notice)


def _restored(notice: Notification) -> str:
    words = _(
        "The site’s staff restored the result of your match of %(game)s against %(opponents)s."
    )
    return words % _names(notice)


TURN = register(Kind("turn", _turn, YET_TO_MOVE, topic=Topic.TURN))
DEADLINE = register(
    Kind("deadline", _deadline, YET_TO_MOVE & NO_TIME_GIVEN, urgent=True, topic=Topic.TURN)
)
CHALLENGE = register(
    Kind("challenge", _challenge, UNANSWERED, call=_challenge_call, topic=Topic.CHALLENGE)
)
STARTED = register(Kind("started", _started, YET_TO_MOVE, mailed=False, topic=_started_topic))
DECLINED = register(
    Kind("declined", _declined, Q(sender__isnull=False), mailed=False, call=_declined_call)
)
CLOSED = register(Kind("closed", _closed, mailed=False, call=_closed_call))
UNSEATED = register(Kind("unseated", _unseated, mailed=False, call=_unseated_call))
QUEUE_CLOSED = register(Kind("queue-closed", _queue_closed, mailed=False, call=_queue_closed_call))
TIME_GIVEN = register(Kind("time-given", _remark, YET_TO_MOVE, mailed=False))
CANCELLING = register(Kind("cancelling", _remark, YET_TO_MOVE, mailed=False))
TABLE_LEFT = register(Kind("table-left", _table_left, mailed=False))
RESULT = register(Kind("result", _result, Q(match__annulled=False)))
ANNULLED = register(Kind("annulled", _annulled, Q(match__annulled=True), mailed=False))
RESTORED = register(Kind("restored", _restored, mailed=False))
