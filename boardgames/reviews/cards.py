"""A mistake as a list shows it. Nothing here gives the better move away."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.replays.proposals import Proposal
from boardgames.reviews import wording
from boardgames.reviews.moments import Moment
from boardgames.reviews.story import Story
from boardgames.web import jinja
from games.position import Position


@dataclass(frozen=True)
class Card:
    story: Story
    moment: Moment

    @property
    def position(self) -> Position:
        return self.story.replay.position_at(self.moment.event - 1)

    @property
    def own(self) -> bool:
        return self.moment.seat == self.story.viewer

    @property
    def name(self) -> str:
        return self.story.replay.names[self.moment.seat]

    def url(self) -> str:
        assert self.story.replay.match is not None
        return reverse("reviews:moment", args=[self.story.replay.match.code, self.moment.event])

    def picture(self) -> SafeString | None:
        game = self.story.replay.game
        context = game.board.picture(self.position.view(None))
        return None if context is None else jinja.draw(f"{game.slug}/picture.jinja", context)

    def basis(self) -> str:
        return wording.basis(self.moment.judgement)

    def place(self) -> str:
        number, dealt = self.story.round_of(self.moment.judgement), self.story.replay.deals
        move = self.moment.event - max(deal for deal in dealt if deal < self.moment.event)
        return _("Round %(round)s, move %(move)s") % {"round": number, "move": move}

    def title(self) -> str:
        moment = self.moment
        if moment.decided and not moment.judgement.exact:
            return _("The match turned here")
        if moment.decided and self.story.is_duel:
            return _("This decided the match")
        if moment.decided and self.own:
            return _("This cost you the match")
        if moment.decided:
            return _("This cost %(name)s the match") % {"name": self.name}
        if moment.fate == "punished" and self.story.stake == "round":
            return _("This cost round %(round)s") % {"round": self.story.round_of(moment.judgement)}
        if moment.fate == "punished":
            return _("A costly move")
        if moment.fate == "open":
            return _("A better move was there")
        if moment.fate == "harmless":
            return _("A risky move")
        return _("You got away with it") if self.own else _("It went unpunished")

    def played(self) -> str:
        replay = self.story.replay
        move = replay.steps[self.moment.event - 1].event.text
        label = Proposal.of(replay.game, self.position, self.moment.seat, move).choice.label
        sentence = _("You played: %(move)s") if self.own else _("%(name)s played: %(move)s")
        return wording.full_stop(sentence % {"name": self.name, "move": label})

    def cost(self) -> str:
        mistake = self.moment.judgement
        if not mistake.exact or mistake.after >= mistake.before or mistake.better_also_loses:
            return wording.verdict(mistake, self.story.stake)
        count, legal = len(mistake.best), len(self.position.legal_moves(mistake.seat))
        return ngettext(
            "Only %(count)s of the %(legal)s moves kept the win.",
            "%(count)s of the %(legal)s moves kept the win.",
            count,
        ) % {"count": count, "legal": legal}

    def sequel(self) -> str:
        moment = self.moment
        if moment.fate == "returned":
            return self._returned()
        if moment.fate == "open":
            return _("The match ended before it was played out.")
        if moment.fate == "harmless":
            return self._harmless()
        if self.story.stake == "match":
            return _("The chances never fully came back.")
        return self._punished()

    def _harmless(self) -> str:
        mistake = self.moment.judgement
        if not mistake.hindsight:
            return _("As things turned out, it cost nothing.")
        if mistake.better_also_loses and not mistake.after:
            return _("With these hands, that move would have lost too.")
        if mistake.before:
            return _("With these hands, it happened to keep the win.")
        return _("With these hands, no move would have won.")

    def _returned(self) -> str:
        sequel, count = self.moment.sequel, self.moment.moves_later
        if sequel.seat == self.moment.seat or sequel.after >= sequel.before:
            sentence = ngettext(
                "The chances were back %(count)s move later.",
                "The chances were back %(count)s moves later.",
                count,
            )
        elif sequel.seat == self.story.viewer:
            sentence = ngettext(
                "You gave it back %(count)s move later.",
                "You gave it back %(count)s moves later.",
                count,
            )
        else:
            sentence = ngettext(
                "%(name)s gave it back %(count)s move later.",
                "%(name)s gave it back %(count)s moves later.",
                count,
            )
        return sentence % {"name": self.story.replay.names[sequel.seat], "count": count}

    def _punished(self) -> str:
        count, winner = self.moment.moves_later, 1 - self.moment.seat
        if not (count and self.story.is_duel):
            return _("The round was lost.")
        if winner == self.story.viewer:
            sentence = ngettext(
                "You won the round %(count)s move later.",
                "You won the round %(count)s moves later.",
                count,
            )
        else:
            sentence = ngettext(
                "%(name)s won the round %(count)s move later.",
                "%(name)s won the round %(count)s moves later.",
                count,
            )
        return sentence % {"name": self.story.replay.names[winner], "count": count}
