"""What a player is told of a table or a match, on its page and in their notices alike."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.matches.models import Closure, Match
from boardgames.matches.outcome import Ending, Outcome
from boardgames.matches.pace import DAY
from boardgames.matches.remarks import Deed, Remark
from boardgames.matches.scene import Scene
from boardgames.matches.storage.records import start_of


def on_the_board(scene: Scene, viewer: int | None) -> str:
    """The viewer's remark. An offer that awaits their answer has a form of its own."""
    if (remark := scene.remarks.get(str(viewer))) is None:
        return ""
    if remark.deed not in (Deed.OFFERED, Deed.AGREED):
        return remark_in_words(remark, scene.names, viewer)
    if viewer not in scene.cancel_votes:
        return ""
    people = [sitter for sitter in scene.sitters if sitter.user_id]
    awaited = ", ".join(str(one) for one in people if one.number not in scene.cancel_votes)
    waiting = _("Waiting for %(names)s.") % {"names": awaited}
    return f"{remark_in_words(remark, scene.names, viewer)} {waiting}"


def walkover(outcome: Outcome | None, *, in_tournament: bool) -> str:
    """Only the rule, as the table is not known here, and its organiser may have settled it."""
    if in_tournament and outcome and outcome.ending == Ending.ABORTED and not outcome.annulled:
        return _("In a tournament, that normally gives a walkover to whoever came.")
    return ""


def remark_in_words(remark: Remark, names: Sequence[str], viewer: int | None) -> str:
    own = remark.by == viewer
    words = {"name": names[remark.by]}
    if remark.to is not None:
        words |= {"receiver": names[remark.to], "time": _span(remark.seconds)}
        if own:
            return _("You gave %(receiver)s %(time)s.") % words
        if remark.to == viewer:
            return _("%(name)s gave you %(time)s.") % words
        return _("%(name)s gave %(receiver)s %(time)s.") % words
    if remark.deed == Deed.OFFERED:
        return _("You offered to cancel.") if own else _("%(name)s offered to cancel.") % words
    if remark.deed == Deed.AGREED:
        return _("You agreed to cancel.") if own else _("%(name)s agreed to cancel.") % words
    if own:
        return _("The match goes on.")
    if remark.deed == Deed.WITHDREW:
        return _("%(name)s no longer wants to cancel.") % words
    return _("%(name)s declined to cancel.") % words


def _span(seconds: int) -> str:
    if days := seconds // DAY:
        return ngettext("%(count)s more day", "%(count)s more days", days) % {"count": days}
    words = ngettext("%(count)s more second", "%(count)s more seconds", seconds)
    return words % {"count": seconds}


def why_closed(table: Match) -> str:
    """Empty where no reason was stored."""
    match table.closure:
        case Closure.BY_HOST:
            return _("%(name)s cancelled it.") % {"name": table.host}
        case Closure.DECLINED:
            return _("An invited player declined.")
        case Closure.HOST_AWAY:
            return _("Its host was away from the site for too long.")
        case Closure.LAPSED:
            return _("It waited too long for players.")
        case Closure.GAME_OFF:
            return _("%(game)s is switched off on this site.") % {"game": table.game.title}
        case Closure.PLAYER_GONE:
            return _("A player is no longer available.")
    return ""


def stakes_and_audience(table: Match) -> str:
    """What someone who is invited should know before they accept."""
    if table.listed:
        return (
            _("The match is rated and public.")
            if table.rated
            else _("The match is casual and public.")
        )
    return (
        _("The match is rated and private.")
        if table.rated
        else _("The match is casual and private.")
    )


def of_its_position(table: Match) -> str:
    """What they should know too, where it begins from a set position."""
    if not table.start_position:
        return ""
    sentences = [_("The match begins from a set position, so it counts as no win or loss.")]
    if table.game.rules.has_secrets and not start_of(table).needs_deal:
        seen = _("%(name)s has seen every hand in it.") % {"name": table.host}
        sentences.append(seen)
    return " ".join(sentences)
