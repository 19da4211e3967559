import ast

import pytest
from django.utils import translation

from boardgames.web.refusals import Outdated, Refusal
from tests.playing import move, start
from tests.site import ROOT


def test_every_refusal_that_the_site_raises_names_its_code():
    kinds = {kind.__name__ for kind in Refusal.__subclasses__()}
    calls = [
        (file.name, node)
        for file in (ROOT / "boardgames").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in kinds
    ]
    assert len(calls) > 90
    assert [(f, c.lineno) for f, c in calls if "code" not in {k.arg for k in c.keywords}] == []


@pytest.mark.django_db
def test_a_code_is_the_same_in_every_language():
    match = start()
    with translation.override("de"), pytest.raises(Outdated) as refused:
        move(match, "a>b", seat=1 - match.to_move[0])
    assert refused.value.code == "not_your_turn"
    assert "not your turn" not in refused.value.message
