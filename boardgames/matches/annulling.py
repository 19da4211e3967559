"""Striking out a finished match's result, and putting it back."""

from django.utils.translation import gettext as _

from boardgames.matches import filing, finishing
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Status
from boardgames.matches.scene import Scene
from boardgames.matches.signals import result_changed
from boardgames.web.refusals import Outdated
from boardgames.web.transactions import retrying


@retrying
def set_annulled(code: str, annulled: bool) -> Scene:
    with locked(code) as match:
        if match.status != Status.OVER:
            raise Outdated(_("Only a finished match can be annulled."), code="not_over")
        if match.annulled == annulled:
            raise Outdated(_("That has already been done."), code="already_done")
        match.annulled = annulled
        finishing.place_seats(match)
        filing.after_correction(match)
        result_changed.send(type(match), match=match)
        return publish(match)
