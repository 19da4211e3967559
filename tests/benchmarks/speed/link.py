"""A poor link, as a proxy on loopback. All connections through one link share its bandwidth."""

import asyncio
from contextlib import suppress
from time import perf_counter

BYTES_A_SECOND = 400_000 / 8
ONE_WAY = 0.075
PACKET = 1_460


class Link:
    def __init__(self, target):
        self.target = target
        self.free_at = {"up": 0.0, "down": 0.0}
        self.carried = {"up": 0, "down": 0}
        self.writers = set()

    async def __aenter__(self):
        self.server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = self.server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self.server.close()
        for writer in self.writers:
            writer.close()
        await asyncio.sleep(4 * ONE_WAY)  # What is under way runs out.

    async def _connect(self, near_reader, near_writer):
        await asyncio.sleep(2 * ONE_WAY)  # TCP's handshake.
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        self.writers |= {near_writer, far_writer}
        await asyncio.gather(
            self._carry("up", near_reader, far_writer), self._carry("down", far_reader, near_writer)
        )

    async def _carry(self, direction, reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await reader.read(PACKET):
                sent = max(loop.time(), self.free_at[direction]) + len(packet) / BYTES_A_SECOND
                self.free_at[direction] = sent
                self.carried[direction] += len(packet)
                loop.call_at(sent + ONE_WAY, _deliver, writer, packet)
                await asyncio.sleep(sent - loop.time())  # Other connections get their turn.
        await asyncio.sleep(ONE_WAY + 0.001)
        writer.close()


def _deliver(writer, packet):
    if not writer.is_closing():
        writer.write(packet)


async def round_trips(count):
    """The seconds that one byte takes through a link and back, so many times."""

    async def echo(reader, writer):
        while byte := await reader.read(1):
            writer.write(byte)

    server, times = await asyncio.start_server(echo, "127.0.0.1", 0), []
    async with Link(server.sockets[0].getsockname()[1]) as link:
        reader, writer = await asyncio.open_connection("127.0.0.1", link.port)
        for _ in range(1 + count):
            began = perf_counter()
            writer.write(b".")
            await reader.readexactly(1)
            times.append(perf_counter() - began)
    server.close()
    return times[1:]  # The first includes the handshake.
