"""What each release offered to programs: the lines of `tests/fixtures/surface/<version>.txt`.

A line is `route PATH`, `flag COMMAND FLAG`, or `name MODULE:NAME ARGUMENT...`. An argument that
starts with `=` is given by name only, and one that ends in `?` may be left out. `-` stands for
the arguments of what is not called.
"""

import inspect
from pathlib import Path
from pkgutil import resolve_name

FOLDER = Path(__file__).parents[1] / "fixtures" / "surface"


def promised(kind):
    lines = {line for file in FOLDER.glob("*.txt") for line in file.read_text().splitlines()}
    return sorted(words[1:] for words in map(str.split, lines) if words[0] == kind)


def fault_in_name(path, *arguments):
    """Why a program that uses this name would now fail. Empty if it would not."""
    try:
        thing = resolve_name(path)
    except (ImportError, AttributeError) as error:
        return f"{path} is gone: {error}"
    fault = "" if arguments == ("-",) else fault_in_arguments(thing, arguments)
    return f"{path} {fault}" if fault else ""


def fault_in_arguments(function, arguments):
    """Tries the shortest and the longest call that were allowed, and checks each one's place."""
    signature = inspect.signature(function)
    names = [word.strip("=?") for word in arguments]
    if lost := set(names) - signature.parameters.keys():
        return f"no longer takes {', '.join(sorted(lost))}"
    for words in (arguments, [word for word in arguments if not word.endswith("?")]):
        by_place = [word.strip("?") for word in words if not word.startswith("=")]
        by_name = {word.strip("=?"): word.strip("=?") for word in words if word.startswith("=")}
        try:
            bound = signature.bind(*by_place, **by_name).arguments
        except TypeError as error:
            return f"cannot be called as before: {error}"
        if moved := [name for name in by_place if bound.get(name) != name]:
            return f"takes {moved[0]} in another place"
    return ""
