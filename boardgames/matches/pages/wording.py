"""A match's log, turn and result as sentences in the active language."""

from dataclasses import dataclass

import msgspec
from django.utils.translation import ngettext

from boardgames.matches.models import Match, Origin
from boardgames.matches.outcome import Outcome
from boardgames.matches.pace import Speed
from boardgames.matches.pages import even_news, news
from boardgames.matches.scene import Scene
from games import coaching, conclusion_wording
from games.contract import Note
from games.presentation import gettext as _


@dataclass(frozen=True)
class Line:
    number: int
    kind: str
    """One of deal, move and end."""
    text: str


def log_lines(scene: Scene, viewer: int | None) -> list[Line]:
    wording = scene.game.wording
    if scene.one_device:
        viewer = None  # The log stays on the screen as the device is passed on.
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


def on_one_device(scene: Scene, seat: int) -> str:
    sentence = _("Pass the device to %(name)s.") if scene.covered else _("%(name)s to play.")
    return sentence % {"name": scene.names[seat]}


def who_offers_to_cancel(scene: Scene) -> str:
    if not (names := [scene.names[seat] for seat in scene.cancel_votes]):
        return ""
    sentence = ngettext("%(names)s offers to cancel.", "%(names)s offer to cancel.", len(names))
    return sentence % {"names": ", ".join(names)}


def who_won(scene: Scene, viewer: int | None) -> str:
    return conclusion_wording.headline(scene.outcome, scene.names, viewer)


def rating_news(scene: Scene, viewer: int | None) -> str:
    own = None if viewer is None else scene.sitters[viewer]
    if own is None or own.rating is None or own.rating_change is None:
        return ""
    points = {"before": own.rating, "after": own.rating + own.rating_change}
    return _("Your rating goes from %(before)s to %(after)s.") % points


def rating_due(scene: Scene, viewer: int | None) -> str:
    if viewer is None or not scene.over:
        return ""
    due = scene.outcome.rating_due(viewer, scene.sitters[viewer].rating_change)
    return _("Your rating will change soon.") if due else ""


def outcome(scene: Scene) -> str:
    summary = conclusion_wording.summary(scene.outcome, scene.names)
    return f"{summary} {_why_unrated(scene.outcome)}".strip()


def how_it_ended(scene: Scene) -> str:
    ended = scene.outcome
    ending, caveat = conclusion_wording.ending(ended, scene.names), conclusion_wording.caveat(ended)
    level = even_news.after_the_result(scene)
    walkover = news.walkover(ended, in_tournament=scene.in_tournament)
    return " ".join(filter(None, [ending, walkover, caveat, _why_unrated(ended), level]))


def _why_unrated(outcome: Outcome) -> str:
    if outcome.rated or outcome.annulled or not outcome.started_rated:
        return ""
    return _("Unrated, as not everyone had moved.") if outcome.decided else _("No rating changes.")


def stakes_of(match: Match) -> list[str]:
    """What a match counts for, in a few words. Nothing for a casual one."""
    if match.start_position and match.origin != Origin.POSITION:
        return [_("From a set position")]
    if match.from_position:
        return [_("Practice from a position")]
    if match.one_device:
        return [_("One device")]
    return [_("Rated")] if match.is_rated else []


def terms(match: Match, *, stakes: bool = True) -> list[str]:
    """What sets a table apart from a standard one, in a few words each."""
    game = match.game
    listed = [match.pace.label] if match.pace.speed != Speed.UNTIMED else []
    if stakes:
        listed += stakes_of(match)
    if len(game.rules.seat_counts) > 1:
        listed.append(_("Players: %(count)s") % {"count": match.seat_count})
    for option in game.rules.options:
        value = match.options.get(option.name, option.default)
        if value != option.default:
            label = game.wording.option_labels.get(option.name, option.name)
            words = {"label": label, "value": game.wording.option_value(option.name, value)}
            listed.append(_("%(label)s: %(value)s") % words)
    return listed


def hint_reason(scene: Scene, viewer: int | None) -> str:
    notes = msgspec.json.decode(scene.hint_reason or "[]", type=tuple[Note, ...])
    return " ".join(coaching.say(scene.game, note, scene.names, viewer) for note in notes)
