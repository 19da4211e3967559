"""Why a position of Soluna is impossible."""

from games.presentation import gettext_lazy as _

POSITION_REFUSALS = {
    "disc-count": _("Soluna has 12 discs, but these stacks add up to %(count)d."),
    "stacks-unreachable": _(
        "No throw leads to these stacks. Stacks of different heights join only on the same"
        " symbol, and the discs cannot show these symbols often enough."
    ),
    "rounds-to-win": _("A match is played to between 1 and %(most)d won rounds."),
    "score-too-high": _("The match ends as soon as one player’s score is %(needed)d."),
    "round-not-scored": _(
        "Player %(loser)d cannot move, so this round is over. Add it to player %(winner)d’s score."
    ),
    "match-decided": _(
        "With that score, player %(player)d has already won the match, and nobody plays on."
    ),
    "choice-not-agreed": _("The loser chooses who starts only in a match with that option."),
    "choice-too-late": _("Who starts is chosen on a fresh throw, before any stack has moved."),
    "choice-not-earned": _(
        "The loser of the last round chooses who starts, but player %(player)d has lost no round."
    ),
}
