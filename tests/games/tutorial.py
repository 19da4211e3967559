"""The programs and commands of "Writing a bot", as its reader would copy them."""

import re
import shlex
import sys

from tests.site import ROOT

PAGE = (ROOT / "docs/programmers/writing-a-bot.md").read_text("utf-8")


def save_programs(folder):
    for name, source in re.findall(r"Save this as `(.*?)`.*?```python\n(.*?)```", PAGE, re.S):
        (folder / name).write_text(source)


def calls(beginning):
    lines = re.findall(rf"^boardgames ({beginning}.*)", PAGE, re.M)
    return [shlex.split(line.replace("python3", sys.executable)) for line in lines]
