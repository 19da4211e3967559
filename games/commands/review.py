"""`boardgames review`: what each move did for its player."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.commands.base import RecordCommand, require_mind, shown_names
from games.commands.terminal import wrapped
from games.conclusion import concluded
from games.conclusion_wording import summary
from games.record import Record
from games.review import Judgement, judge, moves_of


class Command(RecordCommand):
    def for_programs(self, record: Record) -> Mapping[str, object]:
        return {"moves": [_entry(judgement) for judgement in _judge_all(record)]}

    def for_people(self, record: Record) -> Iterator[str]:
        judgements, names = _judge_all(record), shown_names(record)
        if not judgements:
            yield from wrapped(_("No move has been played."))
            return
        yield from wrapped(" ".join(_legend(record, judgements)))
        yield ""
        for judgement in judgements:
            label = f"  {judgement.event:>{len(str(len(record.events)))}}. "
            move = record.events[judgement.event - 1].text
            line = f"{names[judgement.seat]} [{move}] {_outcome(judgement)}"
            if judgement.better is not None:
                line += " " + _("A mistake: %(move)s was better.") % {"move": judgement.better}
            yield from wrapped(line, label, " " * len(label))
        yield ""
        for seat, name in enumerate(names):
            count = sum(each.seat == seat and each.better is not None for each in judgements)
            total = ngettext(
                "%(name)s made %(count)d mistake.", "%(name)s made %(count)d mistakes.", count
            )
            yield from wrapped(total % {"name": name, "count": count})
        if (ended := concluded(record.end(), record.extra)) and ended.facts():
            yield from wrapped(summary(ended, names))


def _judge_all(record: Record) -> list[Judgement]:
    require_mind(record)
    return [judge(*move) for move in moves_of(record)]


def _entry(judgement: Judgement) -> Mapping[str, object]:
    if not judgement.exact:
        return {
            "event": judgement.event,
            "exact": False,
            "chance_before": round(judgement.before, 3),
            "chance_after": round(judgement.after, 3),
            "preferred": sorted(judgement.best),
        }
    return {
        "event": judgement.event,
        "exact": True,
        "before": "win" if judgement.before else "loss",
        "after": "win" if judgement.after else "loss",
        "best": sorted(judgement.best),
    }


def _legend(record: Record, judgements: Sequence[Judgement]) -> Iterator[str]:
    if require_mind(record).stake == "round":
        yield _("Each result is the round’s, for the player who moved.")
    else:
        yield _("Each result is the match’s, for the player who moved.")
    if any(judgement.hindsight for judgement in judgements):
        yield _(
            "Results are hindsight, as if all hands were open. "
            "A move is called a mistake only on what its player could know."
        )


def _outcome(judgement: Judgement) -> str:
    if not judgement.exact:
        chances = {"before": f"{judgement.before:.0%}", "after": f"{judgement.after:.0%}"}
        return _("Estimated chance: %(before)s before, %(after)s after.") % chances
    if judgement.after:
        return _("Keeps the win.")
    return _("Gives up the win.") if judgement.before else _("Every move loses.")
