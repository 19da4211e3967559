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
        return _rounds_kept(story, seat) or [_mistakes(story, seat)]
    return _last_round(story, seat) or [_mistakes(story, seat)]


def _rounds_kept(story: Story, seat: int) -> list[str]:
    played_out = (moves for moves in story.rounds() if story.ends_a_round(moves[-1]))
    proved = [exact for moves in played_out if (exact := [each for each in moves if each.exact])]
    if not proved:
        return []
    return [_kept(story, each, proved) for each in (seat, 1 - seat)]


def _kept(story: Story, seat: int, rounds: list[list[Judgement]]) -> str:
    dealt = [moves for moves in rounds if chances(moves[0], seat)[0] == 1]
    kept = [moves for moves in dealt if chances(moves[-1], seat)[1] == 1]
    own = seat == story.viewer
    if not dealt:
        sentence = (
            _("You were dealt no won round.") if own else _("%(name)s was dealt no won round.")
        )
    elif own:
        sentence = ngettext(
            "You were dealt %(count)s won round and kept %(kept)s.",
            "You were dealt %(count)s won rounds and kept %(kept)s.",
            len(dealt),
        )
    else:
        sentence = ngettext(
            "%(name)s was dealt %(count)s won round and kept %(kept)s.",
            "%(name)s was dealt %(count)s won rounds and kept %(kept)s.",
            len(dealt),
        )
    told = sentence % {"name": story.replay.names[seat], "count": len(dealt), "kept": len(kept)}
    if regained := sum(any(chances(each, seat)[1] < 1 for each in moves) for moves in kept):
        told += " " + ngettext(
            "Of those, %(count)s was given away and won back.",
            "Of those, %(count)s were given away and won back.",
            regained,
        ) % {"count": regained}
    return told


def _last_round(story: Story, seat: int) -> list[str]:
    moves = story.rounds()[-1] if story.played else []
    if not moves or not moves[0].exact:
        return []
    ahead = chances(moves[0], seat)[0] == 1
    winners = story.replay.steps[-1].position.winners
    won = seat in winners if winners else None
    yours, theirs = {
        (True, True): (
            _("You entered the last round in a won position, and kept it."),
            _("%(name)s entered the last round in a won position, and kept it."),
        ),
        (True, False): (
            _("You entered the last round in a won position, and let it go."),
            _("%(name)s entered the last round in a won position, and let it go."),
        ),
        (True, None): (
            _("You entered the last round in a won position, but it was not played out."),
            _("%(name)s entered the last round in a won position, but it was not played out."),
        ),
        (False, True): (
            _("You entered the last round in a lost position, and still won."),
            _("%(name)s entered the last round in a lost position, and still won."),
        ),
    }.get(
        (ahead, won),
        (
            _("You entered the last round in a lost position."),
            _("%(name)s entered the last round in a lost position."),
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
