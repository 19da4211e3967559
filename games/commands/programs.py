"""What `arena` and `connect` share: reading a game and a program from the call, and stopping."""

import asyncio
import os
import re
import shlex
import shutil
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from games.arena.program import Program
from games.record_json import shortened
from games.registry import all_games

_MAX_SECONDS = 3600


def add_seconds_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seconds",
        type=_seconds,
        default=10,
        metavar="S",
        help="how long a command may take over a move (default: %(default)s)",
    )


def game_slug(text: str) -> str:
    """A game's title will do for its slug."""
    for game in all_games():
        if _letters(text) in (_letters(game.slug), _letters(str(game.title))):
            return game.slug
    return text.strip().lower()


def read_command(parser: ArgumentParser, text: str) -> list[str]:
    """As a shell would split it. A file's own name will do, spaces and all."""
    text = text.strip()
    try:
        words = [text] if _is_file(text) else shlex.split(text)
    except ValueError as error:
        parser.error(f"cannot read the command {shortened(text)!r}: {error}")
    if not words:
        parser.error("a command cannot be empty")
    return runnable(words)


def runnable(words: list[str]) -> list[str]:
    """With what people leave out: `./` before a file here, and Python before a script."""
    words = [os.path.expanduser(word) if word.startswith("~/") else word for word in words]  # noqa: PTH111
    first, *rest = words
    if not _is_file(first):
        return words
    if first.lower().endswith(".py") and not os.access(first, os.X_OK):
        return [sys.executable, *words]
    return words if shutil.which(first) else [str(Path(first).absolute()), *rest]


async def start(parser: ArgumentParser, program: Program) -> None:
    """A command that cannot be run is a wrong call."""
    try:
        await program.start()
    except OSError as error:
        parser.error(
            f"cannot run {shortened(program.command[0])!r}: {error.strerror}."
            ' Give a whole command in quotes, such as "python3 bot.py".'
        )


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """`kill` and a closed terminal count as Ctrl+C, so that no program is left running."""

    async def guarded() -> None:
        task = asyncio.current_task()
        assert task is not None
        for each in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(each) != signal.SIG_IGN:  # As `nohup` leaves it.
                asyncio.get_running_loop().add_signal_handler(each, task.cancel)
        await work

    try:
        asyncio.run(guarded())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


def _is_file(name: str) -> bool:
    with suppress(OSError):  # A long command is too long for a name.
        return Path(name).is_file()
    return False


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) <= _MAX_SECONDS:
            return seconds
    raise ArgumentTypeError(f"give a number of seconds above 0, and up to {_MAX_SECONDS}")
