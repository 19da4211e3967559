"""Updates the translation catalogues from the source, or with --check only says what is amiss."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

SOURCES = ("boardgames", "games", "templates")
LOCALE = Path("boardgames/locale")
EXTRACT = "makemessages --all --extension=py,html,jinja,txt,svg --add-location=file --no-wrap"
# A text of several lines also opens with "", but goes on in the next line.
UNTRANSLATED = re.compile(r'^msgstr(\[\d\])? ""$(?!\n")', re.MULTILINE)
FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)


def extract(scratch: Path) -> None:
    """In a copy and with no settings, so that nothing else is read and nothing is written."""
    skip = shutil.ignore_patterns("__pycache__", "locale")
    for source in SOURCES:
        shutil.copytree(source, scratch / source, ignore=skip)
    shutil.copytree(LOCALE, scratch / "locale", ignore=shutil.ignore_patterns("*.mo"))
    command = [sys.executable, "-m", "django", *EXTRACT.split(), "--no-obsolete", "--verbosity=0"]
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    subprocess.run(command, cwd=scratch, check=True)
    for catalogue in scratch.glob("locale/*/*/*.po"):
        text = re.sub(r'"POT-Creation-Date:.*\n', "", catalogue.read_text("utf-8"))
        catalogue.write_text(text, "utf-8")


def unfinished(catalogue: Path) -> Iterator[str]:
    for entry in catalogue.read_text("utf-8").split("\n\n"):
        if FUZZY.search(entry):
            yield f"fuzzy:\n{entry}"
        elif UNTRANSLATED.search(entry):
            yield f"untranslated:\n{entry}"


def contents(compiled: Path) -> bytes:
    """Compared as text, since versions of gettext may lay the same messages out differently."""
    return subprocess.run(["msgunfmt", compiled], capture_output=True).stdout


def faults(fresh: Path, kept: Path, *, write: bool) -> Iterator[str]:
    yield from unfinished(fresh)
    if write:
        shutil.copy(fresh, kept)
    fresh_compiled, kept_compiled = fresh.with_suffix(".mo"), kept.with_suffix(".mo")
    command = ["msgfmt", "--check-format", "--output-file", fresh_compiled.name, fresh.name]
    result = subprocess.run(command, cwd=fresh.parent, capture_output=True, text=True)
    if result.returncode:
        yield f"does not compile:\n{result.stderr}"
    elif write:
        shutil.copy(fresh_compiled, kept_compiled)
    elif contents(fresh_compiled) != contents(kept_compiled):
        yield "its compiled file is stale. Run: make messages"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change no file")
    write = not parser.parse_args().check
    if not shutil.which("msgfmt"):
        sys.exit("Translations need GNU gettext. On Debian: sudo apt install gettext")
    found = []
    with TemporaryDirectory() as scratch:
        extract(Path(scratch))
        for kept in sorted(LOCALE.glob("*/*/*.po")):
            fresh = Path(scratch, "locale", kept.relative_to(LOCALE))
            found += [f"{kept}: {fault}" for fault in faults(fresh, kept, write=write)]
    print("\n\n".join(found) or "Every string is translated and compiled.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
