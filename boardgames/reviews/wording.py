"""Judgements in words. Only a move with a `better` one is blamed."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from boardgames.reviews.models import Judgement
from boardgames.reviews.story import Story, turned
from games.coaches import Basis


def basis(judgement: Judgement) -> str:
    if not judgement.exact:
        return basis_label("estimate")
    return basis_label("hindsight" if judgement.hindsight else "proof")


def basis_label(basis: Basis) -> str:
    if basis == "estimate":
        return pgettext("basis of a judgement", "Estimate")
    if basis == "hindsight":
        return pgettext("basis of a judgement", "Hindsight")
    return pgettext("basis of a judgement", "Proof")


def full_stop(text: str) -> str:
    """For a move's label, which only some games end with one."""
    return text.removesuffix(".") + "."


def chance(value: float, *, exact: bool) -> str:
    if exact:
        return pgettext("a position", "Won") if value == 1 else pgettext("a position", "Lost")
    # Only a proof may say 0 or 100.
    return _("%(number)s%%") % {"number": min(max(round(value * 100), 1), 99)}


def verdict(judgement: Judgement, stake: str) -> str:
    fell = judgement.after < judgement.before
    if judgement.better and (judgement.better_also_loses or not fell):
        return _("Another move gave better chances than the one played.")
    if not judgement.exact:
        return _estimate(judgement)
    if judgement.better:
        if stake == "round":
            return _("The move played gave away a won round.")
        return _("The move played gave away a won match.")
    if fell:
        return _("This move missed a win, but the player could not have known that.")
    if not judgement.before:
        return _("No move could win against best play.")
    if not judgement.is_test:
        return _("No move here could lose.")
    if len(judgement.best) == 1:
        return _("The only move that kept the win.")
    return _("This move kept the win. Some other moves would have lost.")


def _estimate(judgement: Judgement) -> str:
    if judgement.better:
        sentence = _("The move played cut the chances from %(before)s to %(after)s.")
    elif turned(judgement):
        sentence = _("The player’s chances fell from %(before)s to %(after)s.")
    else:
        sentence = _("After this move, the player’s chances were about %(after)s.")
    return sentence % {
        "before": chance(judgement.before, exact=False),
        "after": chance(judgement.after, exact=False),
    }


def outlook(first: Judgement, name: str) -> str:
    """What a deal, or a set position, gave the player who moves first."""
    if first.event == 1:
        sentence = _("The position at the start, for %(name)s: %(chance)s.")
    elif not first.exact:
        sentence = _("After this deal, the chances of %(name)s are about %(chance)s.")
    elif first.before:
        sentence = _("After this deal, %(name)s wins with best play.")
    else:
        sentence = _("After this deal, %(name)s loses against best play.")
    return sentence % {"name": name, "chance": chance(first.before, exact=first.exact)}


def caveats(story: Story, *, complete: bool) -> list[str]:
    """How far the review can be trusted."""
    kinds = {each.exact for each in story.judgements}
    said = []
    if complete and kinds == {True}:
        said.append(_("Every judgement is proved, by a search to the end."))
    elif complete and kinds == {False}:
        said.append(_("All of this review is an estimate."))
    elif kinds:
        said.append(_("A solid line is proved. A dashed line is an estimate."))
        if complete and story.stake == "round":
            said.append(
                _("Whether a round could be won is judged from where its solid line begins.")
            )
    if any(each.hindsight for each in story.judgements):
        said.append(
            _(
                "The proofs use hindsight, as if all hands were visible. A move counts as a "
                "mistake only if the player could have known better."
            )
        )
    return said
