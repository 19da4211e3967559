"""Copies of one program, so that a slow move holds up no other match."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.arena.program import Program


class Copies:
    """Another is started only when all are busy."""

    def __init__(self, first: Program, most: int) -> None:
        self._all, self._idle = [first], [first]
        self._room = asyncio.Semaphore(most)

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[Program]:
        async with self._room:
            if self._idle:
                program = self._idle.pop()
            else:
                program = Program(self._all[0].command, self._all[0].seconds)
                self._all.append(program)
            try:
                yield program
            finally:
                self._idle.append(program)

    async def close(self) -> None:
        await asyncio.gather(*(program.close() for program in self._all))
