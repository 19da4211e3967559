"""Why a position of The Yellow House is impossible."""

from games.presentation import gettext_lazy as _

POSITION_REFUSALS = {
    "two-hands": _("Give both hands, with a dot between them, as in M3I3P3S3.M4I4P2S2."),
    "hands-empty": _("Both hands are empty, but a round ends as soon as one is."),
    "round-not-closed": _(
        "Player %(player)s has no cards, so has won the round. Their last card must end the trick"
        " and be scored, and they lead next."
    ),
    "match-decided": _(
        "With those scored cards, player %(player)s has already won the match, and nobody plays on."
    ),
    "too-many-in-all": _(
        "There are only 7 cards of %(element)s, but %(count)s are held, played or scored."
    ),
    "cards-per-player": _(
        "Player %(player)s’s cards must add up to 12, but are %(held)s in hand and %(played)s"
        " played."
    ),
    "gift-count": _("Player %(player)s’s gift must be exactly two cards."),
    "gift-not-held": _("Player %(player)s gives more %(element)s than they hold."),
    "gift-not-received": _(
        "Player %(player)s was given more %(element)s than they hold or have played."
    ),
    "played-before-gifts": _("No card is played and no token moves until both gifts are made."),
    "claim-not-played": _(
        "Player %(player)s claimed %(element)s in this trick, so it must be among their played"
        " cards."
    ),
    "claimed-twice": _("This trick has two claims of %(element)s, but each element has only one."),
    "trick-complete": _("A trick ends at its fourth claim, so one in play has at most three."),
    "trick-not-rising": _(
        "In this trick %(second)s follows %(first)s, so its token must be on a higher level."
    ),
    "no-such-level": _("The levels are 1 to 8."),
    "tokens-unlifted": _(
        "The gifts lift the tokens four levels in all before a card is played, and these are lower."
    ),
    "token-too-low": _(
        "The gifts lifted %(element)s to level %(level)s, and a token never goes down."
    ),
    "token-too-high": _(
        "Too few cards of %(element)s were given or played to lift it to level %(level)s."
    ),
    "token-alone": _(
        "Strengthening lifts a token to just one level above another, so %(element)s cannot have"
        " reached level %(level)s."
    ),
    "support-over-limit": _("A player may use three Support cards a round, and the pool has five."),
    "support-unexplained": _(
        "More Support is used than the tokens and played cards allow: each goes with a claim, and"
        " lifts a token one level."
    ),
    "support-missing": _("The tokens are too high for the cards played, without more Support."),
}
