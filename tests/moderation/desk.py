"""Moderating as people do: through the pages."""

from boardgames.moderation.models import Report, Sanction
from tests.playing import client_of, player


def case_path(name="south"):
    return f"/moderation/players/{player(name).pk}/"


def report(by="north", query="player=south", category="abuse", **fields):
    return client_of(by).post(f"/report/?{query}", {"category": category, **fields})


def act(moderator, kind, name="south", query="", **fields):
    read = Report.objects.values_list("pk", flat=True).last() or 0
    path = f"{case_path(name)}{kind}/?read={read}&{query}"
    return client_of(moderator).post(path, {"reason": "Rude.", "hours": "1", **fields})


def give(moderator, kind, name="south", query="", **fields):
    assert act(moderator, kind, name, query, **fields).status_code == 302
    return Sanction.objects.first()


def undo(moderator, sanction):
    path = f"/moderation/sanctions/{sanction.pk}/undo/"
    return client_of(moderator).post(path, {"reason": "My mistake."})


def appeal(sanction, text="It was a joke."):
    return client_of(sanction.player).post(f"/standing/{sanction.pk}/appeal/", {"text": text})


def answer(moderator, sanction, verdict):
    path = f"/moderation/appeals/{sanction.appeal.pk}/"
    return client_of(moderator).post(path, {"verdict": verdict, "reason": "So be it."})
