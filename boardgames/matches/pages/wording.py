"""A match's log, turn and result as sentences in the active language."""

from dataclasses import dataclass

from django.utils.translation import ngettext

from boardgames.matches.models import Match
from boardgames.matches.outcome import Ending, Outcome
from boardgames.matches.pace import Speed
from boardgames.matches.scene import Scene
from games.presentation import Names
from games.presentation import gettext as _


@dataclass(frozen=True)
class Line:
    number: int
    kind: str
    """One of deal, move and end."""
    text: str


def log_lines(scene: Scene, viewer: int | None) -> list[Line]:
    wording = scene.game.wording
    lines = [
        Line(
            entry.number,
            "deal" if entry.seat is None else "move",
            " ".join(
                wording.note(note, scene.names)
                for note in entry.notes
                if scene.over or note.shows_to(viewer)
            ),
        )
        for entry in scene.log
    ]
    if scene.over:
        lines.append(Line(scene.event_count + 1, "end", outcome(scene)))
    return lines


def whose_turn(scene: Scene, viewer: int | None) -> str:
    if viewer in scene.to_move:
        return _("Your turn.")
    names = ", ".join(scene.names[seat] for seat in scene.to_move)
    return _("Waiting for %(names)s.") % {"names": names}


def who_offers_to_cancel(scene: Scene) -> str:
    if not (names := [scene.names[seat] for seat in scene.cancel_votes]):
        return ""
    sentence = ngettext("%(names)s offers to cancel.", "%(names)s offer to cancel.", len(names))
    return sentence % {"names": ", ".join(names)}


def who_won(scene: Scene, viewer: int | None) -> str:
    winners = scene.outcome.winners
    names = ", ".join(scene.names[seat] for seat in winners)
    if not winners:
        return _("No result.")
    if viewer in winners:
        return _("You win!") if len(winners) == 1 else _("You share the win!")
    if len(winners) == 1:
        return _("%(name)s wins.") % {"name": names}
    return _("%(names)s share the win.") % {"names": names}


def rating_news(scene: Scene, viewer: int | None) -> str:
    own = None if viewer is None else scene.sitters[viewer]
    if own is None or own.rating is None or own.rating_change is None:
        return ""
    points = {"before": own.rating, "after": own.rating + own.rating_change}
    return _("Your rating goes from %(before)s to %(after)s.") % points


def outcome(scene: Scene) -> str:
    return f"{how_it_ended(scene)} {who_won(scene, None)}".strip()


def how_it_ended(scene: Scene) -> str:
    return f"{_ending(scene.outcome, scene.names)} {_why_unrated(scene.outcome)}".strip()


def _why_unrated(outcome: Outcome) -> str:
    if outcome.rated or outcome.annulled or not outcome.started_rated:
        return ""
    return _("Unrated, as not everyone had moved.") if outcome.decided else _("No rating changes.")


def _ending(outcome: Outcome, names: Names) -> str:
    if outcome.annulled:
        return _("The site’s staff annulled the match.")
    if not outcome.early:
        return ""
    sentences = {
        Ending.RESIGNED: _("%(name)s resigned."),
        Ending.TIME: _("%(name)s ran out of time."),
        Ending.ABANDONED: _("%(name)s abandoned the match."),
        Ending.ABORTED: _("%(name)s made no first move, so the match is aborted."),
        Ending.AGREED: _("The players agreed to cancel the match."),
        Ending.FORFEITED: _("%(name)s can no longer play here, and forfeits."),
        Ending.STOPPED: _("The site’s staff ended the match."),
    }
    if outcome.leaver is None and outcome.ending in (Ending.TIME, Ending.ABANDONED, Ending.ABORTED):
        return _("The players ran out of time together.")
    name = "" if outcome.leaver is None else names[outcome.leaver]
    return sentences[Ending(outcome.ending)] % {"name": name}


def terms(match: Match, *, stakes: bool = True) -> list[str]:
    """What sets a table apart from a standard one, in a few words each."""
    game = match.game
    listed = [match.pace.label] if match.pace.speed != Speed.UNTIMED else []
    if match.rated and stakes:
        listed.append(_("Rated"))
    if len(game.rules.seat_counts) > 1:
        listed.append(_("Players: %(count)s") % {"count": match.seat_count})
    for option in game.rules.options:
        value = match.options.get(option.name, option.default)
        if value != option.default:
            label = game.wording.option_labels.get(option.name, option.name)
            words = {"label": label, "value": game.wording.option_value(option.name, value)}
            listed.append(_("%(label)s: %(value)s") % words)
    return listed
