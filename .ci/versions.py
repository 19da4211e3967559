"""Prints constraints for pip: the lowest that pyproject.toml allows, or the installed versions."""

import argparse
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

PROJECT = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
NEEDED = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["scale"]
INTEL_MAC = "sys_platform == 'darwin' and platform_machine == 'x86_64'"
ELSEWHERE = "sys_platform != 'darwin' or platform_machine != 'x86_64'"
LAST_FOR_INTEL_MAC = dict(
    line.partition(";")[0].split("<=") for line in NEEDED if line.endswith(INTEL_MAC)
)


def lowest() -> Iterator[str]:
    floors = {}
    for line in NEEDED:
        if line.endswith(INTEL_MAC):
            continue
        if not (found := re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", line)):
            sys.exit(f"In pyproject.toml, {line} needs a floor, as in name>=1.2")
        floors[found[1]] = found[2]
    # An Intel Mac's own versions ride along, as CI has no such machine.
    for name, version in sorted((LAST_FOR_INTEL_MAC | floors).items()):
        yield f"{name}=={version}"


def installed() -> Iterator[str]:
    freeze = [sys.executable, "-m", "pip", "freeze", "--exclude-editable"]
    for line in subprocess.check_output(freeze, text=True).splitlines():
        name = line.partition("==")[0]
        if last := LAST_FOR_INTEL_MAC.get(name.lower()):
            yield f"{line}; {ELSEWHERE}"
            yield f"{name}=={last}; {INTEL_MAC}"
        else:
            yield line


if __name__ == "__main__":
    choices = {"lowest": lowest, "installed": installed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", choices=choices)
    print(*choices[parser.parse_args().which](), sep="\n")
