"""An import path of an earlier release leads to the real thing, and the project uses none."""

import ast
import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest

from boardgames_compat.table import MODULES, NAMES
from tests.site import ROOT


def test_an_old_path_gives_the_very_same_module():
    assert [
        old for old, new in MODULES.items() if import_module(old) is not import_module(new)
    ] == []


def test_an_old_name_gives_the_very_same_thing():
    assert [old for old, new in NAMES.items() if resolve_name(old) != resolve_name(new)] == []


def test_a_name_that_never_was_is_still_missing():
    with pytest.raises(ImportError):
        from boardgames.replays.panels import nothing  # noqa: F401


@pytest.mark.parametrize(
    "program",
    [
        "import games.soluna.solver; found = games.soluna.solver",
        "from games.soluna import solver as found",
        "import games.soluna.solver as found",
    ],
)
def test_each_form_of_import_works_in_a_new_process_without_the_site(program):
    code = f"{program}; import sys; print(found.__name__, 'boardgames' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "games.soluna.engine.solver False\n", done.stderr


def test_an_old_path_runs_as_a_program(tmp_path):
    (tmp_path / "new.py").write_text("print(__name__)")
    code = (
        f"import runpy, sys, boardgames_compat; sys.path.append({str(tmp_path)!r});"
        "boardgames_compat.MODULES['old'] = 'new'; runpy.run_module('old', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "__main__\n", done.stderr


def imports(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            for alias in node.names:
                yield from (f"{node.module}.{alias.name}", f"{node.module}:{alias.name}")


def test_the_project_imports_nothing_by_an_old_path():
    files = [file for top in ("boardgames", "games") for file in (ROOT / top).rglob("*.py")]
    old = MODULES.keys() | NAMES.keys()
    assert [(file.name, path) for file in files for path in imports(file) if path in old] == []
