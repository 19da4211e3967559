import asyncio
from io import BytesIO

import pytest

from boardgames.operations.serving import queues
from boardgames.operations.serving.handler import PooledHandler
from boardgames.operations.serving.queues import Queue, QueueFull, Visitor


@pytest.fixture(autouse=True)
def _never_slow(monkeypatch):
    monkeypatch.setattr(queues, "SLOW_SECONDS", 60)


def served(*visitors):
    """Each is a letter for its address, and a digit for its browser. The first finds no queue."""
    order = []

    async def ask(queue, name):
        try:
            async with queue.turn(Visitor(name[0], name[1].encode())):
                await asyncio.sleep(0)
                order.append(name)
        except QueueFull:
            order.append(f"no {name}")

    async def all_ask():
        queue = Queue(at_once=1, threads=4)
        await asyncio.gather(*(ask(queue, name) for name in visitors))

    asyncio.run(all_ask())
    return order


def test_browsers_at_one_address_take_turns():
    assert served(*["a1"] * 9, "a2", "a2")[:5] == ["a1", "a1", "a2", "a1", "a2"]


def test_made_up_cookies_win_an_address_no_more_turns():
    assert served("a1", "a2", "a3", "a4", "a5", "b1").index("b1") == 2


def test_a_households_many_ipv6_addresses_win_it_no_more_turns():
    handler, order, neighbour = PooledHandler(), [], "2001:db8:0:2::1"
    handler.pages = Queue(at_once=1, threads=4)

    async def ask(address):
        scope = {"path": "/", "client": [address, 1], "headers": [], "moves_in": None}
        async with handler._turn(scope, BytesIO()):
            await asyncio.sleep(0)
            order.append(address)

    async def all_ask():
        await asyncio.gather(*(ask(f"2001:db8:0:1::{n}") for n in range(5)), ask(neighbour))

    asyncio.run(all_ask())
    assert order.index(neighbour) == 2


def test_a_full_queue_turns_away_whoever_has_most_in_it(monkeypatch):
    monkeypatch.setattr(queues, "MOST_WAITING", 3)
    assert sorted(served(*["a1"] * 4, "a2")) == ["a1", "a1", "a1", "a2", "no a1"]


def test_a_request_that_is_cancelled_gives_up_its_place():
    async def story():
        queue, visitor = Queue(at_once=1, threads=4), Visitor("a", b"")

        async def ask():
            async with queue.turn(visitor):
                return "served"

        async with queue.turn(visitor):
            gone, last = asyncio.create_task(ask()), asyncio.create_task(ask())
            await asyncio.sleep(0)
            gone.cancel()
        async with asyncio.timeout(10):
            return await last

    assert asyncio.run(story()) == "served"
