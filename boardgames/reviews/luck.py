"""What each player was dealt, and what they made of it, in sentences."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.reviews.models import Judgement
from boardgames.reviews.story import Story, chances


def luck_and_play(story: Story, seat: int) -> list[str]:
    """For a complete review. Only an exact judgement can tell luck from play."""
    if not story.is_duel:
        return [_mistakes(story, seat)]
    if story.stake == "round":
        return _rounds_kept(story, seat)
    return _last_round(story, seat) or [_mistakes(story, seat)]


def _rounds_kept(story: Story, seat: int) -> list[str]:
    rounds, said = story.rounds(), []
    if rounds and story.joined_late(rounds[0]):
        first = rounds.pop(0)
        won = chances(first[-1], seat)[1] == 1 if story.ends_a_round(first[-1]) else None
        said.append(_started_from(story, seat, chances(first[0], seat)[0] == 1, won))
    played_out = (moves for moves in rounds if story.ends_a_round(moves[-1]))
    proved = [exact for moves in played_out if (exact := [each for each in moves if each.exact])]
    if not proved:
        return [*said, _mistakes(story, seat)]
    if said:
        said.append(_("In the later rounds:"))
    return said + [_kept(story, each, proved) for each in (seat, 1 - seat)]


def _started_from(story: Story, seat: int, ahead: bool, won: bool | None) -> str:
    """`won` is None where it was not played out."""
    yours, theirs = {
        (True, True): (
            _("You started from a winning position, and kept it."),
            _("%(name)s started from a winning position, and kept it."),
        ),
        (True, False): (
            _("You started from a winning position, and gave it away."),
            _("%(name)s started from a winning position, and gave it away."),
        ),
        (True, None): (
            _("You started from a winning position, but it was not played out."),
            _("%(name)s started from a winning position, but it was not played out."),
        ),
        (False, True): (
            _("You started from a losing position, and still won."),
            _("%(name)s started from a losing position, and still won."),
        ),
    }.get(
        (ahead, won),
        (_("You started from a losing position."), _("%(name)s started from a losing position.")),
    )
    return yours if seat == story.viewer else theirs % {"name": story.replay.names[seat]}


def _kept(story: Story, seat: int, rounds: list[list[Judgement]]) -> str:
    dealt = [moves for moves in rounds if chances(moves[0], seat)[0] == 1]
    kept = [moves for moves in dealt if chances(moves[-1], seat)[1] == 1]
    yours, theirs = _could_have_won(len(dealt), len(kept))
    sentence = yours if seat == story.viewer else theirs
    told = sentence % {"name": story.replay.names[seat], "count": len(dealt), "kept": len(kept)}
    if regained := sum(any(chances(each, seat)[1] < 1 for each in moves) for moves in kept):
        told += " " + ngettext(
            "Of those, %(count)s was given away and won back.",
            "Of those, %(count)s were given away and won back.",
            regained,
        ) % {"count": regained}
    return told


def _could_have_won(count: int, kept: int) -> tuple[str, str]:
    """For the viewer, and for another player."""
    if not count:
        return _("You started no round in a winning position."), _(
            "%(name)s started no round in a winning position."
        )
    if not kept:
        return ngettext(
            "You could have won %(count)s round with best play, and lost it.",
            "You could have won %(count)s rounds with best play, and lost all %(count)s.",
            count,
        ), ngettext(
            "%(name)s could have won %(count)s round with best play, and lost it.",
            "%(name)s could have won %(count)s rounds with best play, and lost all %(count)s.",
            count,
        )
    return ngettext(
        "You could have won %(count)s round with best play, and won it.",
        "You could have won %(count)s rounds with best play, and won %(kept)s of them.",
        count,
    ), ngettext(
        "%(name)s could have won %(count)s round with best play, and won it.",
        "%(name)s could have won %(count)s rounds with best play, and won %(kept)s of them.",
        count,
    )


def _last_round(story: Story, seat: int) -> list[str]:
    moves = story.rounds()[-1] if story.played else []
    ended = story.replay.conclusion
    if not moves or not moves[0].exact or (ended and ended.annulled):
        return []
    ahead = chances(moves[0], seat)[0] == 1
    winners = story.replay.steps[-1].position.winners
    won = seat in winners if winners else None
    if story.joined_late(moves):
        return [_started_from(story, seat, ahead, won), _mistakes(story, seat)]
    yours, theirs = {
        (True, True): (
            _("You entered the last round in a winning position, and kept it."),
            _("%(name)s entered the last round in a winning position, and kept it."),
        ),
        (True, False): (
            _("You entered the last round in a winning position, and gave it away."),
            _("%(name)s entered the last round in a winning position, and gave it away."),
        ),
        (True, None): (
            _("You entered the last round in a winning position, but it was not played out."),
            _("%(name)s entered the last round in a winning position, but it was not played out."),
        ),
        (False, True): (
            _("You entered the last round in a losing position, and still won."),
            _("%(name)s entered the last round in a losing position, and still won."),
        ),
    }.get(
        (ahead, won),
        (
            _("You entered the last round in a losing position."),
            _("%(name)s entered the last round in a losing position."),
        ),
    )
    sentence = yours if seat == story.viewer else theirs % {"name": story.replay.names[seat]}
    return [sentence, _mistakes(story, seat)]


def _mistakes(story: Story, seat: int) -> str:
    count = sum(each.seat == seat and bool(each.better) for each in story.played)
    if not count and seat == story.viewer:
        sentence = _("The review found no mistake of yours.")
    elif not count:
        sentence = _("The review found no mistake by %(name)s.")
    elif seat == story.viewer:
        sentence = ngettext(
            "The review found %(count)s mistake of yours.",
            "The review found %(count)s mistakes of yours.",
            count,
        )
    else:
        sentence = ngettext(
            "The review found %(count)s mistake by %(name)s.",
            "The review found %(count)s mistakes by %(name)s.",
            count,
        )
    return sentence % {"name": story.replay.names[seat], "count": count}
