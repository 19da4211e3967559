"""What today's code offers to programs, in the lines that `promises` reads.

`python -m tests.releases.offered` writes those that no earlier release had to this version's file.
"""

import inspect
import io
import os
import re
import tempfile
from contextlib import redirect_stdout, suppress
from functools import cached_property
from importlib import import_module

import django
from django.core.management import get_commands, load_command_class
from django.db.models.query_utils import DeferredAttribute
from django.dispatch import Signal
from django.urls import URLResolver, get_resolver

from games.commands import COMMANDS
from tests.fixtures.releases import ROOT, current_version
from tests.releases.promises import FOLDER


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, path)
        else:
            yield re.sub(r"(\(\?P)?<[\w:]+>(?(1).*?\))", "<>", path)


def flags(command):
    with redirect_stdout(io.StringIO()) as usage:
        if command in COMMANDS:
            with suppress(SystemExit):
                import_module(f"games.commands.{command}").Command(command, ["--help"])
        else:
            load_command_class(get_commands()[command], command).print_help("boardgames", command)
    return set(re.findall(r"(?:^  |, )(--[a-z-]+)", usage.getvalue(), re.MULTILINE))


def arguments(thing):
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return ["-"]
    return [
        "=" * (each.kind == each.KEYWORD_ONLY) + each.name + "?" * (each.default is not each.empty)
        for each in parameters
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def names(module):
    for name, thing in _public(module):
        if isinstance(thing, Signal) and module.__name__.endswith(".signals"):
            yield name, thing
        elif hasattr(thing, "__qualname__") and thing.__module__ == module.__name__:
            yield name, thing
            for part, member in _public(thing) if inspect.isclass(thing) else ():
                is_method = inspect.isfunction(getattr(member, "__func__", member))
                if is_method or isinstance(member, property | cached_property | DeferredAttribute):
                    yield f"{name}.{part}", getattr(thing, part)


def _public(holder):
    return [(name, thing) for name, thing in vars(holder).items() if not name.startswith("_")]


def lines():
    for file in [*ROOT.glob("boardgames/**/*.py"), *ROOT.glob("games/**/*.py")]:
        path = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if ".migrations" not in path:
            for name, thing in names(import_module(path)):
                yield " ".join(["name", f"{path}:{name}", *arguments(thing)])
    yield from (f"route {path}" for path in routes() if not path.startswith("/admin/"))
    ours = [name for name, app in get_commands().items() if app.startswith("boardgames.")]
    for command in [*COMMANDS, *ours]:
        yield from (f"flag {command} {flag}" for flag in flags(command))


def main():
    own = FOLDER / f"{current_version()}.txt"
    earlier = [file.read_text().splitlines() for file in FOLDER.glob("*.txt") if file != own]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="boardgames.settings", BOARDGAMES_DATA_DIR=scratch)
        django.setup()
        new = sorted(set(lines()).difference(*earlier))
    own.write_text("".join(f"{line}\n" for line in new))
    print(f"{len(new)} new promises are in {own.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
